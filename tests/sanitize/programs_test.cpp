#include "fixture.hpp"

#include <csignal>

namespace clforge::test {
namespace {

using Programs = Application;

const std::vector<std::string> good_run = {"file", "good.cl", "build", "launch"};

std::vector<std::string> good_run_and(const std::vector<std::string>& more) {
  std::vector<std::string> steps = good_run;
  steps.insert(steps.end(), more.begin(), more.end());
  return steps;
}

TEST_F(Programs, ACorrectOneKeepsItsOutputAndStatus) {
  const RunResult result = sanitize(good_run, {"--report", "r.json"});
  EXPECT_THAT(result, Exits(0));
  EXPECT_EQ(result.output, "out[0] is 10\n");
  EXPECT_EQ(result.errors, "summary: no findings; 1 kernel checked\n");
  EXPECT_EQ(query("[.findings, .kernels, .exit_status]", "r.json"), R"([[],["k"],0])");
  EXPECT_THAT(sanitize(good_run_and({"fail"})), Exits(5));
  EXPECT_EQ(sanitize(good_run_and({"crash"})).status.signal, SIGKILL);
}

TEST_F(Programs, FindingsOfAllProcessesAndLaunchesAreFolded) {
  const RunResult result = clforge({"sanitize", "--report", "r.json", "--sarif", "r.sarif", "--",
                                    "sh", "-c", R"("$0" $1 launch & "$0" $1; wait; exit 9)",
                                    application, "file bad.cl build launch"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_EQ(result.errors.find("error: "), result.errors.rfind("error: ")) << result.errors;
  EXPECT_THAT(result.errors, HasSubstr("seen 3 times"));
  EXPECT_EQ(query(".findings[] | [.kind, .file, .line, .count]", "r.json"),
            R"(["out-of-bounds","bad.cl",3,3])");
  EXPECT_EQ(
      query(".runs[0].results[].locations[0].physicalLocation.artifactLocation.uri", "r.sarif"),
      "bad.cl");
}

TEST_F(Programs, AFindingIsShownAtOnceAndSurvivesACrash) {
  const RunResult crashed = sanitize({"file", "bad.cl", "build", "launch", "crash"});
  EXPECT_THAT(crashed, Exits(1));
  EXPECT_THAT(crashed.errors, AllOf(HasSubstr("bad.cl:3:"), HasSubstr("SIGKILL")));
  // The program ends only when it has seen its own finding.
  EXPECT_THAT(
      run({"sh", "-c", R"(timeout 60 "$0" sanitize -- sh -c "$1" "$2" 2>log)", command_path,
           R"("$0" misuse; until grep -q api-misuse log; do sleep 0.02; done)", application}),
      Exits(1));
}

TEST_F(Programs, ARunThatCheckedNoKernelSaysWhy) {
  const auto cause = [&](const RunResult& result) {
    EXPECT_THAT(result, Exits(2));
    return result.errors;
  };
  EXPECT_THAT(cause(clforge({"sanitize", "--report", "r.json", "--", "true"})),
              HasSubstr("no process asked"));
  EXPECT_THAT(query(".error", "r.json"), HasSubstr("no kernel was checked"));
  EXPECT_THAT(cause(sanitize({})), HasSubstr("no program was built"));
  EXPECT_THAT(cause(sanitize({"file", "good.cl", "build"})), HasSubstr("no kernel was launched"));
  EXPECT_THAT(cause(sanitize({"text", "oops", "build"})), HasSubstr("a build failed"));
  EXPECT_THAT(cause(sanitize(good_run, {"--checks", "bonds"})), HasSubstr("no check `bonds`"));
  EXPECT_THAT(sanitize({}, {"--checks", "api"}), Exits(0));
}

TEST_F(Programs, MisuseIsFoundAtTheHostsLineAndProbesAreNot) {
  const RunResult result = sanitize(good_run_and({"misuse", "misuse", "released"}));
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr(host_line("misuse") + ": error: clEnqueueReadBuffer failed"),
                    HasSubstr(host_line("misuse") + ", seen 2 times"), HasSubstr("in `main`"),
                    HasSubstr(host_line("released") + ": error: clEnqueueNDRangeKernel"),
                    HasSubstr("has been released"), HasSubstr("2 findings")));
  EXPECT_THAT(sanitize(good_run_and({"probe"})), Exits(0));
  EXPECT_THAT(sanitize(good_run_and({"misuse"}), {"--checks", "bounds"}), Exits(0));
}

TEST_F(Programs, ALeakIsFoundWhereItWasMadeUnlessTheProgramGaveUp) {
  const RunResult result = sanitize(good_run_and({"leak", "leak"}));
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.errors, AllOf(HasSubstr(host_line("leak") + ", seen 2 times"),
                                   HasSubstr("clReleaseMemObject"), HasSubstr("1 finding;")));
  EXPECT_THAT(sanitize(good_run_and({"leak", "fail"})), Exits(5));
  // Through a loader, which opens the device late.
  EXPECT_THAT(clforge({"sanitize", "--checks", "leaks", "--", "env", "-u", "LD_LIBRARY_PATH",
                       application, "leak"})
                  .errors,
              AllOf(HasSubstr(host_line("leak")), HasSubstr("1 finding\n")));
}

TEST_F(Programs, SuppressionsCoverOnlyWhatTheyName) {
  const auto with_rule = [&](const std::string& rule) {
    write("s.toml", "\xEF\xBB\xBF"
                    "format = 1\r\n[[suppress]]\r\n" +
                        rule);
    return sanitize({"file", "bad.cl", "build", "launch"}, {"--suppressions", "s.toml"});
  };
  for (const char* rule : {"kind = 'out-of-bounds'\nfile = 'bad.cl'\nline = 3",
                           "kind = '*'\nfile = '*.cl'\nmessage = '`out'"}) {
    const RunResult result = with_rule(rule);
    EXPECT_THAT(result, Exits(0));
    EXPECT_EQ(result.errors, "summary: no findings; 1 suppressed; 1 kernel checked\n");
  }
  for (const char* rule : {"kind = 'data-race'", "kind = '*'\nfile = 'ad.cl'",
                           "kind = '*'\nfile = 'bad.cl'\nline = 2", "kind = '*'\nfunction = 'f'"}) {
    const RunResult result = with_rule(rule);
    EXPECT_THAT(result, Exits(1));
    EXPECT_THAT(result.errors, HasSubstr("s.toml:3: this suppression matched nothing"));
  }
  EXPECT_THAT(with_rule("kind = '*'\nfunction = 'k'"), Exits(0));
  EXPECT_THAT(with_rule("kind = 'out-of-bound'").errors, HasSubstr("mean `out-of-bounds`"));
}

TEST_F(Programs, TheProgramHasTheInputAndGetsSignals) {
  EXPECT_EQ(clforge::run(command({command_path, "sanitize", "--checks", "none", "--", "cat"}),
                         {.input = "typed"})
                .output,
            "typed");
  const RunResult result =
      clforge({"sanitize", "--", "sh", "-c",
               R"("$0" $1; trap 'exit 6' TERM; kill $PPID; while :; do sleep 0.02; done)",
               application, join(good_run, " ")});
  EXPECT_THAT(result, Exits(6));
  EXPECT_THAT(result.errors, HasSubstr("summary:"));
}

} // namespace
} // namespace clforge::test
