#include "fixture.hpp"

#include "base/text.hpp"
#include "device/jit/run/team.hpp"

#include <malloc.h>

#include <random>

namespace clforge::test {
namespace {

// Writes kernels that are free of races, with barriers in loops and branches that all work-items
// take alike, and with values of every lifetime between them.
class KernelWriter {
public:
  explicit KernelWriter(unsigned seed) : random_(seed) {}

  std::string kernel() {
    return R"(kernel void k(global uint* out) {
      local uint tile[256];
      const uint i = get_local_linear_id(), g = get_group_id(0);
      const uint n = get_local_size(0) * get_local_size(1);
      uint v0 = i, v1 = out[get_global_linear_id()], v2 = get_global_id(1), u0 = g, u1 = 7;
      uint own[4] = {1, 2, 3, 4};
      bool odd = i & 1;
      float2 f = (float2)(i, 1);
      global uint* mine = out + get_global_linear_id();
      global const uint* in = out + 1024;
    )" + statements(3, true) +
           "*mine += v0 + 3 * v1 + 5 * v2 + u0 + u1 + odd + as_uint(f.x)" +
           (below(4) == 0 ? " + own[v0 % 4]; }" : "; }");
  }

private:
  unsigned below(std::size_t bound) { return random_() % bound; }
  std::string any(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
  }

  std::string value(bool is_uniform, int depth = 2) {
    if (depth == 0)
      return is_uniform || below(3) == 0 ? any({"u0", "u1", "g", "n", "3u", "11u"})
                                         : any({"v0", "v1", "v2", "i", "(uint)odd"});
    std::string text = "(" + value(is_uniform, depth - 1);
    text += any({" + ", " * ", " ^ ", " - ", " / ", " >> "});
    return text + value(is_uniform, static_cast<int>(below(depth))) + ")";
  }

  // `together` is whether all work-items get here equally often.
  std::string statement(int depth, bool together) {
    const bool is_uniform = together && below(3) != 0;
    const std::string mine = any({"v0", "v1", "v2"});
    const std::string any_value = value(false);
    const std::string choice = value(is_uniform);
    const std::string counter = "t" + std::to_string(depth);
    switch (below(depth > 0 ? 10 : 6)) {
    case 0:
      return together ? any({"u0", "u1"}) + " += " + value(true) + ";" : "odd = !odd;";
    case 1:
      return any({"odd = " + choice + " % 3 == 0;", "f = f.yx * 0.37f + (" + choice + " & 255);",
                  "own[" + mine + " % 4] = " + choice + ";"});
    case 2:
    case 3:
      if (together)
        return "tile[i] = " + any_value + "; barrier(CLK_LOCAL_MEM_FENCE); " +
               (is_uniform ? any({"u0", mine}) : mine) + " ^= tile[" + choice +
               " % n]; barrier(CLK_LOCAL_MEM_FENCE);";
      [[fallthrough]];
    case 4:
      return any({"*mine ^= " + any_value + ";", "if (i >= 3) " + mine + " += in[i - 3];",
                  "if (i + u0 % 9 - 5 < 99) " + mine + " += in[i + u0 % 9 - 5];",
                  mine + " += in[(int)i - (int)(u1 % 50)] + in[(uchar)(i + u1)];",
                  mine + " += in[" + choice + " % 512] + in[2 * i];",
                  "for (uint j = i; j < 200; j += n) " + mine + " += in[j];",
                  "for (uint j = i; j < 200; j += j / 2 + 9) " + mine + " += in[j];",
                  "f.y = sin(f.x); " + mine + " += clz(" + any_value + ");"});
    case 5:
      return mine + " = " + any_value + ";";
    case 6:
    case 7: {
      const std::string text = "if (" + choice + " & 1) {" + statements(depth - 1, is_uniform);
      return text + "} else {" + statements(depth - 1, is_uniform) + "}";
    }
    default:
      const std::string body = statements(depth - 1, is_uniform);
      return "for (uint " + counter + " = " + choice + " % 5; " + counter + " < 4; ++" + counter +
             ") {" + mine + " += " + counter + ";" + body + "if (" + value(is_uniform) +
             " % 7 == 0) break; }";
    }
  }

  std::string statements(int depth, bool together) {
    std::string text;
    for (unsigned count = 1 + below(2) + depth / 3 * 3; count > 0; --count)
      text += statement(depth, together) + "\n";
    return text;
  }

  std::mt19937 random_;
};

// The same on every run.
std::vector<int> random_numbers(std::size_t count) {
  std::vector<int> numbers(count);
  std::generate(numbers.begin(), numbers.end(), std::mt19937(count));
  return numbers;
}

struct Tiers : JitTest {
  std::size_t cached_objects() const {
    return is_folder(cache()) ? std::distance(fs::directory_iterator(cache()), {}) : 0;
  }

  // CLFORGE_TEST_ROUNDS makes a test long.
  static unsigned rounds(unsigned usual) {
    const std::string setting = environment_variable("CLFORGE_TEST_ROUNDS");
    return setting.empty() ? usual : std::stoul(setting);
  }
};

TEST_F(Tiers, AgreeOnGeneratedKernels) {
  const std::array<device::Range, 3> ranges = {
      line(192, 64), device::Range{2, {32, 6, 1}, {16, 3, 1}}, line(185, 40)};
  const std::vector<int> buffer = random_numbers(2048);
  for (unsigned seed = 0; seed < rounds(30); ++seed) {
    const std::string source = KernelWriter(seed).kernel();
    const auto result_in = [&](const char* tier) {
      use_tier(tier);
      return run(source, ranges[seed % 3], buffer, "-w -cl-std=CL3.0");
    };
    ASSERT_EQ(result_in("optimised"), result_in("quick")) << "seed " << seed << "\n" << source;
  }
}

// Once in a loop, which our own lanes take, and once without, which is left to LLVM's vectoriser.
TEST_F(Tiers, AgreeOnBuiltinsInVectorLanes) {
  const std::vector<int> buffer = random_numbers(4096);
  const std::vector<std::string> expressions = words(R"(
    cbrt(x)+sinpi(y) pow(x,y)+rootn(x,i%9) fract(y,&y)+frexp(x,&i) lgamma(y)+ldexp(x,i>>24)
    fmin(x,y)*rint(y)+fmax(x,0.0f) sqrt((double)x)/y+cospi((double)y) (half)y*(half)y+(half)x
    length((float3)(x,y,1))+normalize((float2)(x,y)).x convert_int_sat_rte(x)+(int)x+(uchar)y
    convert_float_rtz((long)i*j)+(ulong)x mul_hi((long)i<<20,(long)j<<20)%(j|1)+i/(j&3)
    add_sat((char)i,(char)j)+rotate(i,j)+popcount(j) shuffle((int4)(i,j,1,2),(uint2)(i,j)).y
    table[j&3]*mad24(i&255,j&255,3))");
  const std::string source = R"(
    #pragma OPENCL EXTENSION cl_khr_fp16 : enable
    constant float table[] = {1, 2, 3, 4};
    kernel void k(global int* a) {
      int i = a[get_global_id(0) + 1], j = i * 7919;
      float x = as_float(i), y = j * 0x1p-26f;
      for (int n = FIRST; n < 2; ++n, ++y) {
        double r = EXPRESSION;
        j ^= isnan(r) ? 1 : as_int2(r).x + as_int2(r).y;
      }
      a[get_global_id(0) + 1] = j;
    })";
  for (const std::string& expression : expressions)
    for (const char* first : {"1", "a[0]&1"}) {
      const std::string options = "-w -DEXPRESSION=" + expression + " -DFIRST=" + first;
      use_tier("quick");
      const std::vector<int> expected = run(source, line(4032, 64), buffer, options);
      use_tier("optimised");
      EXPECT_TRUE(run(source, line(4032, 64), buffer, options) == expected) << options;
    }
}

constexpr const char* spin = R"(
  kernel void k(global int* a) {
    float x = get_global_id(0) * 1e-3f;
    for (int n = a[get_global_id(0)]; n > 0; --n) x = x * 0.999f + 0.1f / (1 + x);
    a[get_global_id(0)] = as_int(x);
  })";

// Optimised code is always cached, which is how these two see that it was made.
TEST_F(Tiers, ALongLaunchMovesToOptimisedCodeWithTheSameResults) {
  const std::size_t count = std::size_t{4096} * jit::core_count();
  const auto binary = build(spin)->binary();
  const auto launch = [&] {
    return run(*jit::load(binary)->kernels()[0], line(count, 64), std::vector(count, 4000));
  };
  use_tier("quick");
  const std::vector<int> expected = launch();
  const std::size_t before = cached_objects();
  use_tier("");
  EXPECT_TRUE(launch() == expected);
  EXPECT_GT(cached_objects(), before);
}

TEST_F(Tiers, CachedCodeIsUsedAndDamagedCodeReplaced) {
  use_tier("optimised");
  const auto launch = [] { return run(spin, line(4, 4), {1, 2, 3, 4}); };
  const std::vector<int> expected = launch();
  ASSERT_EQ(cached_objects(), 1);
  const fs::path entry = *fs::directory_iterator(cache());
  const fs::path link = cache().parent_path() / "link";
  fs::create_hard_link(entry, link);
  EXPECT_EQ(launch(), expected);
  EXPECT_TRUE(fs::equivalent(entry, link)) << "it was made again";

  fs::resize_file(entry, fs::file_size(entry) - 1);
  EXPECT_EQ(launch(), expected);
  EXPECT_FALSE(fs::equivalent(entry, link));
}

TEST_F(Tiers, GiveTheirMemoryBack) {
  const auto executable_bytes = [] {
    std::size_t total = 0;
    const std::string maps = read_file("/proc/self/maps");
    for (const std::string_view line : split(maps, '\n'))
      if (std::size_t begin = 0, end = 0;
          contains(line, " r-xp ") &&
          std::istringstream(std::string(line)) >> std::hex >> begin >> end)
        total -= begin + end; // The dash of "begin-end" is read as a sign.
    return total;
  };
  const auto round = [](unsigned number) {
    use_tier(number % 8 == 0 ? "optimised" : "quick");
    run("kernel void k(global int* a) { barrier(0); *a = " + std::to_string(number) + "; }",
        line(1, 1), {0});
  };
  ::setenv("CLFORGE_CACHE_SIZE", "0", 1);
  for (unsigned number = 0; number < 24; ++number)
    round(number);
  const std::size_t heap = ::mallinfo2().uordblks;
  const std::size_t code = executable_bytes();
  for (unsigned number = 0; number < rounds(200); ++number)
    round(number);
  ::unsetenv("CLFORGE_CACHE_SIZE");
  EXPECT_LT(::mallinfo2().uordblks, heap + (32 << 10));
  EXPECT_EQ(executable_bytes(), code);
}

} // namespace
} // namespace clforge::test
