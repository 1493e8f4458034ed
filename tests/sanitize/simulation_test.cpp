#include "fixture.hpp"
#include "testing/format/simulation.hpp"

#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

constexpr const char* kernel =
    "typedef struct { int a; float b; } Pair;\n"
    "kernel void k(global char* c, global ushort* s, constant long* l, global float4* f,\n"
    "              global double* d, global int* none, global int* unset, local int* tile,\n"
    "              Pair p, uint2 v) {\n"
    "  tile[0] = get_work_dim();\n"
    "  unset[0] = tile[0] + p.a + v.y + (none == 0);\n"
    "  d[0] = p.b + l[1];\n"
    "}\n";

constexpr const char* launch = "k.cl  # the program\nk\n1 1 1\n1 1\n1\n\n"
                               "<size=3 dump hex> -1 7f\n0x10\n"
                               "<size=8 range=65530:1:65533 dump ro>\n"
                               "<dump size=16 range=5:-7:-2>\n"
                               "<size=32 range=0.5:0.25:2.25 dump>\n"
                               "<size=16 fill=1e-7 dump wo>\n"
                               "<null>\n<size=4 noinit dump hex>\n<size=64>\n"
                               "<size=8 uint hex>\n10 3fc00000\n"
                               "<size=8> 1 # between values\n 2\n";

class Simulations : public Application {
protected:
  Simulations() { write("k.cl", kernel); }

  RunResult run_sim(const std::string& text) const {
    write("k.sim", text);
    return clforge({"sanitize", "k.sim"});
  }
};

TEST_F(Simulations, DumpAsOclgrindDoes) {
  const RunResult result = run_sim(launch);
  EXPECT_THAT(result, Exits(0));
  EXPECT_THAT(result.output, HasSubstr("unset[0] = 0x00000016\n"));
  EXPECT_EQ(result.output, run({"oclgrind-kernel", "k.sim"}).output);
  const std::string typed = "\xEF\xBB\xBF" + replace_all(trim(launch), "\n", " \r\n");
  EXPECT_EQ(run_sim(typed).output, result.output);
  fs::create_directory(folder() / "else where");
  EXPECT_EQ(run({"env", "-C", "else where", command_path, "sanitize", "../k.sim"}).output,
            result.output);
}

TEST_F(Simulations, AllThatAKernelPrintsIsShown) {
  write("k.cl", R"(kernel void k() { printf("123456789\n"); })");
  EXPECT_EQ(run_sim("k.cl k 10000 1 1 100 1 1").output.size(), 100000U);
}

TEST_F(Simulations, AFaultNamesItsLineAndArgument) {
  const std::vector<std::array<const char*, 3>> faults = {
      {"k.cl ", "gone.cl", "k.sim:1: there is no file `gone.cl`"},
      {"1 1\n1\n", "1 0\n1\n", "k.sim:4: `0` is no size"},
      {"7f", "80", "k.sim:7: argument 0 (`c`): `80` is no value of `char`"},
      {"65533", "65534", "the range has 5 values, and `size` has room for 4"},
      {"<null>", "<null size=4>", "`null` does not go with `size`"},
      {"noinit", "noint", "did you mean `noinit`?"},
      {"<size=64>", "<size=64 dump>", "`dump` is only for"},
      {"size=8 uint", "size=8", "the values of a `Pair` need a type"},
      {"\n 2\n", "\n", "the file ends where one of the 2 values"},
      {"\n 2\n", "\n 2 3\n", "`3` comes after the last"}};
  for (const auto& [from, to, message] : faults) {
    const RunResult result = run_sim(replace_all(launch, from, to));
    EXPECT_THAT(result, Exits(2));
    EXPECT_THAT(result.errors, HasSubstr(message));
  }
}

TEST_F(Simulations, FlagsAndUnsetBuffersReachTheChecks) {
  const auto kind = [&](const char* header) {
    write("k.sim", std::string("good.cl k 8 1 1 4 1 1\n") + header + "\n<size=4> 1\n");
    clforge({"sanitize", "--report", "r.json", "k.sim"});
    return query("[.findings[].kind] | unique", "r.json");
  };
  EXPECT_EQ(kind("<size=32 fill=0>"), "[]");
  EXPECT_EQ(kind("<size=28 fill=0>"), R"(["out-of-bounds"])");
  EXPECT_EQ(kind("<size=32 fill=0 ro>"), R"(["invalid-access"])");
  EXPECT_EQ(kind("<size=32 fill=0 wo>"), R"(["invalid-access"])");
  EXPECT_EQ(kind("<size=32 noinit>"), R"(["uninitialized"])");
}

RC_GTEST_FIXTURE_PROP(Simulations, AnyDamageIsAnErrorOrALaunch, ()) {
  using protocol::AddressSpace;
  std::string text = "good.cl k 8 1 1 4 1 1\n<size=32 range=0:1:7 dump>\n<size=4 hex> 1\n";
  for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits)
    text.replace(*rc::gen::inRange<std::size_t>(0, text.size()), *rc::gen::inRange(0, 3), 1,
                 *rc::gen::elementOf(std::string("<>=:#\n -09x.")));
  try {
    const runner::Launch parsed =
        runner::parse_simulation(write("k.sim", text))
            .launch(
                0,
                {{"k", {{"out", "int*", AddressSpace::global}, {"n", "int", AddressSpace::none}}}});
    std::string bytes;
    for (const runner::LaunchArgument& argument : parsed.arguments)
      if (argument.kind != protocol::Argument::Kind::local_or_null)
        argument.values.read(0, argument.values.size(), bytes);
    RC_ASSERT(parsed.arguments.size() == 2U);
  } catch (const Error& error) {
    RC_ASSERT(contains(error.message(), "k.sim:"));
  }
}

} // namespace
} // namespace clforge::test
