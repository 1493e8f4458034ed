// Scripted runs of real gdb.

#include "fixture.hpp"

namespace clforge::test {
namespace {

using testing::ContainsRegex;

constexpr const char* mirror = R"(/*!
[config]
global_size: 4096 256
local_size: 4 1
[test]
arg_in: out buffer int[1048576] repeat 0
arg_in: v float4 1 2 3 4
!*/
constant int weights[2] = {7, 8};
int twice(int x) {
  return 2 * x;
}
kernel void mirror(global int* out, float4 v) {
  local int tile[4];
  int i = get_local_id(0);
  tile[i] = twice(i) + weights[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(1) * 4096 + get_global_id(0)] = tile[3 - i] + v.x;
}
)";

class Debugger : public Application {
protected:
  Debugger() { write("mirror.cl", mirror); }

  std::string script(const Words& words, const Words& commands) const {
    const RunResult result = clforge::run(
        command(words),
        {.timeout = Seconds(300), .input = join(commands, "\n") + "\n", .merge_errors = true});
    EXPECT_THAT(result, Exits(0));
    EXPECT_THAT(result.output, Not(HasSubstr("Python Exception")));
    return result.output;
  }

  std::string debug(Words arguments, const Words& commands) const {
    arguments.insert(arguments.begin(), {command_path, "debug"});
    return script(arguments, commands);
  }
};

TEST_F(Debugger, TakesACommonNameForTheKernelsAndShowsAStructArgument) {
  write("copy.cl", "typedef struct { int a, b; } Pair;\n"
                   "int run(Pair pair, int x) {\n  return pair.b + x;\n}\n"
                   "kernel void copy(global int* out) {\n  *out = run((Pair){11, 22}, 7);\n}\n");
  write("copy.sim", "copy.cl\ncopy\n1 1 1\n1 1 1\n<size=4 fill=0>\n");
  EXPECT_THAT(debug({"copy.sim"}, {"break copy", "break run", "run", "continue", "p pair", "p x"}),
              AllOf(ContainsRegex("copy \\(out=.*copy.cl:6"), HasSubstr("$1 = {a = 11, b = 22}"),
                    HasSubstr("$2 = 7")));
}

TEST_F(Debugger, StopsInTheChosenWorkItemAloneAndStepsAcrossABarrier) {
  const std::string said = debug({"--work-item", "4093,255", "mirror.cl"},
                                 {"break mirror.cl:16", "run", "p i", "p v", "p v.zw", "p weights",
                                  "step", "bt", "finish", "next", "next", "p tile", "next",
                                  "p out[1048573]", "p $get_global_id(0)", "continue"});
  EXPECT_THAT(
      said, AllOf(HasSubstr("[work-item (4093,255,0), local id (1,0,0), work-group (1023,255,0)]"),
                  HasSubstr("$1 = 1\n"), HasSubstr("$2 = {1, 2, 3, 4}"), HasSubstr("$3 = {3, 4}"),
                  HasSubstr("$4 = {7, 8}"), HasSubstr("#0  twice (x=1)"),
                  ContainsRegex("#1 .* in mirror \\("), Not(HasSubstr("#2")),
                  HasSubstr("$6 = {7, 9, 11, 13}"), HasSubstr("$7 = 12\n")));
  EXPECT_THAT(said, AllOf(HasSubstr("$8 = 4093\n"), HasSubstr("exited normally")));
}

TEST_F(Debugger, KeepsToTheFirstWorkItemThatStopsUntilAnotherIsChosen) {
  const std::string said =
      debug({"mirror.cl"},
            {"break mirror.cl:18 if i == 2", "run", "work-item 9", "delete", "break mirror",
             "continue", "work-item all", "continue", "work-item", "kill"});
  EXPECT_THAT(said, ContainsRegex(R"(\[work-item \(2,0,0\).*\[work-item \(9,0,0\).*)"
                                  R"(\(gdb\) work-item \(10,0,0\))"));
  EXPECT_THAT(
      debug({"mirror.cl"}, {"break mirror.cl:17", "run", "next", "p i", "continue"}),
      AllOf(HasSubstr("\n(gdb) 18\t"), HasSubstr("$1 = 0\n"), HasSubstr("exited normally")));
}

TEST_F(Debugger, HostAndKernelShareARun) {
  EXPECT_THAT(
      debug({"--work-item", "5", "--", application, "file", "good.cl", "build", "launch", "launch"},
            {"break " + host_line("enqueue"), "break good.cl:3", "run", "p group", "continue",
             "p round * 100 + i", "continue", "continue", "p round * 100 + i", "continue"}),
      AllOf(HasSubstr("$1 = 4\n"), HasSubstr("$2 = 105\n"), HasSubstr("$3 = 205\n"),
            HasSubstr("out[0] is 30"), HasSubstr("exited normally")));
}

TEST_F(Debugger, StopsAtEachFindingInWhateverWorkItem) {
  EXPECT_THAT(
      debug({"--work-item", "0", "--", application, "file", "bad.cl", "build", "launch", "misuse"},
            {"run", "p i", "next", "continue", "continue"}),
      ContainsRegex(R"(\[out-of-bounds.*work-item \(7,0,0\).*Stopped at a finding.*bad.cl:3.*)"
                    R"(\$1 = 7.*\(gdb\) 4.\}.*\[api-misuse.*Stopped at a finding.*)" +
                    host_line("misuse") + ".*exited normally"));
}

TEST_F(Debugger, ARaceAndADivergentBarrierAreShownBeforeTheirStops) {
  write("two.cl", "kernel void k(global int* out, int round) {\n"
                  "  int i = get_global_id(0);\n"
                  "  out[0] = i;\n"
                  "  if (i == 2)\n"
                  "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                  "}\n");
  EXPECT_THAT(debug({"--", application, "file", "two.cl", "build", "launch"},
                    {"run", "continue", "p i", "kill"}),
              ContainsRegex(R"(\[data-race.*Stopped at a finding.*two.cl:3.*)"
                            R"(\[barrier-divergence.*Stopped at a finding.*two.cl:6.*\$1 = 2)"));
}

TEST_F(Debugger, ProgramScopeVariablesAreShown) {
  write("count.cl", "global int count = 40;\nkernel void k(global int* out, int round) {\n"
                    "  if (get_global_id(0) == 0)\n    count += 2;\n  return;\n}\n");
  EXPECT_THAT(
      debug({"--", application, "file", "count.cl", "options", "-cl-std=CL2.0", "build", "launch"},
            {"break count.cl:4", "run", "next", "p count", "kill"}),
      HasSubstr("$1 = 42\n"));
}

// As an IDE does: gdb's machine interface, with the environment replaced after the file is read.
TEST_F(Debugger, TheCommandFileSetsUpAnyGdb) {
  const std::string file = build_folder() / "share/clforge/clforge.gdb";
  EXPECT_THAT(script({"gdb", "-nx", "--interpreter=mi2"},
                     {"source " + file, "source " + file, "unset environment",
                      "-file-exec-and-symbols " + application,
                      "-exec-arguments file good.cl build launch", "-break-insert -f good.cl:3",
                      "-exec-run", "-data-evaluate-expression round", "-gdb-exit"}),
              AllOf(ContainsRegex(R"(\*stopped,reason="breakpoint-hit".*func="k".*line="3")"),
                    HasSubstr(R"(^done,value="1")")));
}

TEST_F(Debugger, WhatCannotBeDebuggedSaysWhy) {
  EXPECT_THAT(clforge({"debug", "--work-item", "1,x", "mirror.cl"}).errors,
              HasSubstr("`1,x` is no work-item"));
  EXPECT_THAT(clforge({"debug", "--filter", "z", "mirror.cl"}).errors, HasSubstr("matches none"));
  EXPECT_THAT(clforge({"debug", "--", "./gone"}), Exits(2));
  EXPECT_THAT(
      debug({"--work-item", "8", "--", application, "file", "good.cl", "build", "launch"}, {"run"}),
      HasSubstr("lacks the chosen work-item"));
}

} // namespace
} // namespace clforge::test
