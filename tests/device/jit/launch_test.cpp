#include "fixture.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <climits>
#include <numeric>
#include <thread>

namespace clforge::test {
namespace {

using testing::Each;

struct Launch : JitTest, testing::WithParamInterface<const char*> {
  Launch() { use_tier(GetParam()); }
};

std::vector<int> zeros(std::size_t count) {
  return std::vector<int>(count);
}

TEST_P(Launch, RunsEachWorkItemOfANonUniformRangeOnce) {
  const auto result = run(R"(
    kernel void k(global int* a) {
      local int count;
      if (get_local_linear_id() == 0) count = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      atomic_inc(&count);
      barrier(CLK_LOCAL_MEM_FENCE);
      bool ok = count == get_local_size(0) * get_local_size(1) * get_local_size(2);
      for (uint d = 0; d < get_work_dim(); ++d)
        ok &= get_global_id(d) == 10 * d + get_group_id(d) * (4 - d) + get_local_id(d);
      a[get_global_linear_id()] += ok && get_num_groups(0) == 3;
    })",
                          {3, {9, 7, 3}, {4, 3, 2}, {0, 10, 20}}, zeros(189), "-cl-std=CL3.0");
  EXPECT_THAT(result, Each(1));
}

TEST_P(Launch, KeepsIdsPastFourBillion) {
  EXPECT_THAT(run("kernel void k(global int* a) { a[get_local_id(0)] = get_global_id(0) >> 32; }",
                  {1, {2, 1, 1}, {2, 1, 1}, {(std::size_t{5} << 32) - 1, 0, 0}}, zeros(2)),
              ElementsAre(4, 5));
}

TEST_P(Launch, PassesValuesAndLocalArguments) {
  const auto program = build(R"(
    typedef struct { char c; int4 v; } pair;
    kernel void k(global int* a, local char* x, pair p, local int16* y, short s) {
      local int z[3];
      size_t i = get_local_id(0);
      x[i] = 1; y[i] = 20; z[i] = 300; p.v.w += i;
      barrier(CLK_LOCAL_MEM_FENCE);
      a[i] = x[2 - i] + y[2 - i].sf + z[2 - i] + p.v.w + s + (size_t)y % 64;
    })");
  std::vector<std::byte> pair(32);
  pair[29] = std::byte{16};
  EXPECT_THAT(run(*program->kernels()[0], line(3, 3), zeros(3),
                  {device::LocalArgument{3}, pair, device::LocalArgument{192},
                   std::vector(2, std::byte{0xff})}),
              ElementsAre(4416, 4417, 4418));
}

TEST_P(Launch, SurvivesDivisionsAndSaturatesConversions) {
  EXPECT_THAT(run(R"(
    kernel void k(global int* a) {
      int zero = a[0], lowest = a[1], minus = a[2];
      float huge = 1e30f * -minus;
      a[0] = 7 / zero; a[1] = lowest / minus; a[2] = lowest % minus;
      a[3] = ((uint2)(8) / (uint2)(2, zero)).y;
      a[4] = huge; a[5] = -huge; a[6] = huge * huge * zero; a[7] = (uint)-huge; a[8] = lowest + minus < lowest;
    })",
                  line(1, 1), {0, INT_MIN, -1, 1, 1, 1, 1, 1, 1}),
              ElementsAre(7, INT_MIN, 0, 8, INT_MAX, INT_MIN, 0, 0, 0));
}

TEST_P(Launch, KeepsCodeThatBranchesOnAnUndefinedValue) {
  EXPECT_THAT(run(R"(
    kernel void k(global int* a) {
      int unset;
      if (unset) a[0] = 1; else a[1] = 1;
      if (1 / 0) a[0] += 2; else a[1] += 2;
      a[2] = a[0] + a[1];
    })",
                  line(1, 1), zeros(3))[2],
              3);
}

// Neighbouring work-items' indices are far apart once they are extended to 64 bits.
TEST_P(Launch, FollowsAnIndexThatWrapsAround) {
  std::vector<int> expected(32);
  std::iota(expected.begin() + 2, expected.end(), 0);
  std::vector<int> buffer = zeros(32 + 64);
  std::iota(buffer.begin() + 32, buffer.end(), 0);
  buffer[95] = 1;
  buffer = run(R"(
    kernel void k(global int* a) {
      uint i = get_global_id(0), sum = 0;
      for (uint n = 0, count = a[95]; n < count; ++n)
        if (i - 2 + n < 32) sum += (a + 32)[i - 2 + n];
      a[i] = sum;
    })",
               line(32, 32), buffer);
  EXPECT_THAT(std::vector(buffer.begin(), buffer.begin() + 32),
              testing::ElementsAreArray(expected));
}

TEST_P(Launch, IgnoresAndKeepsTheCallersRoundingMode) {
  std::fesetround(FE_UPWARD);
  const auto result =
      run("kernel void k(global int* a) { *a = (float)*a; }", line(1, 1), {(1 << 24) + 1});
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_THAT(result, ElementsAre(1 << 24));
}

TEST_P(Launch, PassesBarriersThatSomeWorkItemsNeverReach) {
  EXPECT_THAT(run(R"(
    kernel void k(global int* a) {
      local int tile[8];
      int i = get_local_id(0);
      if (i >= 4) return;
      tile[i] = i;
      for (int n = 0; n <= i; ++n) barrier(CLK_LOCAL_MEM_FENCE);
      a[i] = tile[3 - i];
    })",
                  line(8, 8), zeros(4)),
              ElementsAre(3, 2, 1, 0));
}

TEST_P(Launch, LetsOneSubGroupWaitAlone) {
  const auto result = run(R"(
    kernel void k(global int* a) {
      local int sum;
      if (get_sub_group_id() == 1) {
        int part = sub_group_reduce_add((int)get_local_id(0));
        if (get_sub_group_local_id() == 0) sum = part;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      a[get_global_id(0)] = sum;
    })",
                          line(72, 36), zeros(72), "-cl-std=CL3.0");
  EXPECT_THAT(result, Each(32 + 33 + 34 + 35));
}

TEST_P(Launch, HoldsLargePrivateArrays) {
  const std::string source = R"(
    kernel void k(global int* a) {
      int own[5 << 20];
      int i = get_global_id(0);
      for (int n = 0; n < 5 << 20; n += 4096) own[n] = n + i;
      WAIT;
      a[i] = own[a[i]] - i;
    })";
  for (const char* options : {"-DWAIT=", "-DWAIT=barrier(0)"})
    EXPECT_THAT(run(source, line(8, 4), std::vector(8, 8192), options), Each(8192));
}

TEST_P(Launch, ReturnsUnionsWholeAndStructsOfAnySize) {
  EXPECT_THAT(run(R"(
    typedef union { float3 v; int a[4]; } lanes;
    typedef union { struct { char c; int i; } s; char a[8]; } padded;
    typedef struct { char c; int a[100000]; } big;
    lanes f(int x) { lanes u; u.a[3] = x; return u; }
    padded g(int x) { padded u; u.a[2] = x + get_global_id(0); return u; }
    big h(int x) { big b; b.a[99999] = x; return b; }
    big pass(int x) { return x ? h(x) : h(1); }
    kernel void k(global int* a) {
      h(0);
      a[0] = f(7).a[3]; a[1] = g(8).a[2]; a[2] = pass(9).a[99999];
    })",
                  line(1, 1), zeros(3)),
              ElementsAre(7, 8, 9));
}

TEST_P(Launch, TellsAddressSpacesApart) {
  EXPECT_THAT(run(R"(
    int space(int* p) { return !!to_global(p) + 2 * !!to_local(p) + 4 * !!to_private(p); }
    kernel void k(global int* a) {
      local int shared;
      int own;
      barrier(0);
      a[get_global_id(0)] = 100 * space(a) + 10 * space(&shared) + space(&own);
    })",
                  line(4, 2), zeros(4), "-cl-std=CL3.0"),
              Each(124));
}

TEST_P(Launch, SharesProgramScopeVariablesAndConstructsThemOnce) {
  const auto program = build(R"(
    int start() { return 40; }
    struct Counter { Counter() : value(start()) {} ~Counter() { value = 0; } int value; };
    Counter counter;
    global int* global place = &counter.value;
    kernel void add(global int* a) { *a = ++counter.value; }
    kernel void read(global int* a) { *a = *place; })",
                             "-cl-std=CLC++2021");
  ASSERT_EQ(program->kernels().size(), 2);
  EXPECT_THAT(run(*program->kernels()[0], line(1, 1), {0}), ElementsAre(41));
  EXPECT_THAT(run(*program->kernels()[1], line(1, 1), {0}), ElementsAre(41));
}

TEST_P(Launch, KeepsUsersFunctionsApartFromTheCLibrarys) {
  EXPECT_THAT(run(R"(
    typedef struct { int a[999]; } big;
    int memcpy(int x) { return x + 1; }
    kernel void k(global big* p) { p[0] = p[1]; p->a[0] = memcpy(p->a[0]) - 1; })",
                  line(1, 1), std::vector(1998, 6)),
              Each(6));
}

TEST_P(Launch, PrintsInTheOrderOfWorkGroups) {
  std::string expected;
  for (int i = 0; i < 20000; ++i)
    expected += std::to_string(i) + " ";
  const auto program = build(R"(kernel void k() { printf("%d ", (int)get_global_id(0)); })");
  EXPECT_TRUE(program->kernels()[0]->run(line(20000, 10), {}) == expected);
}

constexpr const char* count_up =
    "kernel void k(global int* a) { barrier(0); a[get_global_id(0)] += 1; }";

TEST_P(Launch, RunsFromSeveralThreadsAtOnce) {
  const auto program = build(count_up);
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads)
    thread = std::jthread([&] {
      std::vector<int> counts = zeros(1 << 15);
      for (int round = 0; round < 8; ++round)
        counts = run(*program->kernels()[0], line(1 << 15, 16 << round % 2), std::move(counts));
      EXPECT_EQ(std::count(counts.begin(), counts.end(), 8), 1 << 15);
    });
}

TEST_P(Launch, RunsInAChildOfFork) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer allows no new thread after a fork";
#endif
  run(count_up, line(1 << 16, 64), zeros(1 << 16));
  const pid_t child = ::fork();
  if (child == 0)
    ::_exit(run(count_up, line(1 << 16, 32), zeros(1 << 16)) == std::vector(1 << 16, 1) ? 0 : 1);
  int status = -1;
  ::waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

INSTANTIATE_TEST_SUITE_P(Tiers, Launch, testing::Values("quick", "optimised"),
                         [](const auto& info) { return std::string(info.param); });

} // namespace
} // namespace clforge::test
