#include "harness/drivers.hpp"

#include <pugixml.hpp>

namespace clforge::test {
namespace {

using testing::ContainsRegex;

std::string kernel_test(int result, const std::string& second_name = "two") {
  return "/*! [config]\n[test]\nname: one\narg_out: 0 buffer int[1] 1\n[test]\nname: " +
         second_name + "\narg_out: 0 buffer int[1] " + std::to_string(result) +
         "\n!*/ kernel void k(global int* out) { *out = 1; }";
}

// These tests are about the command and not the driver, and Oclgrind starts sooner than PoCL.
class Reports : public testing::Test {
protected:
  Reports() {
    box.unregister_driver("pocl");
    box.register_driver("oclgrind", oclgrind_library());
    box.write("bad.cl", kernel_test(2));
    box.write("sub/good.cl", kernel_test(1));
  }

  std::string listed(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"test", "--list"});
    return box.clforge(arguments).output;
  }

  DriverSandbox box;
};

TEST_F(Reports, TextShowsFailuresAndADeviceByKindSummary) {
  box.write("h.c", "/*! [config] kind: header !*/ #include <CL/cl.h>");
  const RunResult result = box.clforge({"test"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(
      result.output,
      AllOf(HasSubstr("FAIL    bad.cl::two  [kernel on Oclgrind Simulator]\n        bad.cl:7: "),
            HasSubstr("PASS    sub/good.cl (2 tests)"),
            ContainsRegex("host +Oclgrind Simulator +kernel +3 +1 +0"),
            ContainsRegex("host +\\(none\\) +header +1 +0 +0"),
            HasSubstr("4 passed, 1 failed, 0 skipped"), Not(HasSubstr("\033"))));
  EXPECT_THAT(box.clforge({"test", "-q"}).output, Not(HasSubstr("good.cl")));
}

TEST_F(Reports, ATerminalGetsProgress) {
  box.variables["TERM"] = "xterm";
  const std::string command = Command{{build_folder() / "bin/clforge", "test"}}.text();
  EXPECT_THAT(box.run({"script", "-qec", command, "/dev/null"}).output, HasSubstr("[1/4] "));
}

TEST_F(Reports, JunitKeepsAnyNameAsText) {
  box.write("bad.cl", kernel_test(2, "<a & \"b\">\x01\xFF]]>"));
  EXPECT_THAT(box.clforge({"test", "--junit", "out/report.xml"}), Exits(1));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_file((box.folder() / "out/report.xml").c_str()));
  EXPECT_EQ(document.child("testsuites").attribute("tests").as_int(), 4);
  EXPECT_EQ(document.child("testsuites").attribute("failures").as_int(), 1);
  EXPECT_STREQ(document.select_node("//testcase[failure]/@name").attribute().value(),
               "bad.cl::<a & \"b\">?\uFFFD]]>");
}

TEST_F(Reports, JunitNeverOverwritesATest) {
  EXPECT_THAT(box.clforge({"test", "--junit", "bad.cl"}), Exits(2));
  EXPECT_EQ(read_file(box.folder() / "bad.cl"), kernel_test(2));
}

TEST_F(Reports, ListsFiltersAndShards) {
  box.write("build/CMakeCache.txt", "");
  box.write("build/copy.cl", kernel_test(1));
  fs::create_directory_symlink("..", box.folder() / "sub/loop");
  EXPECT_EQ(listed({}), "bad.cl::one\nbad.cl::two\nsub/good.cl::one\nsub/good.cl::two\n");
  EXPECT_EQ(listed({"--filter", "sub/*two", "--filter", "bad.cl::o"}),
            "bad.cl::one\nsub/good.cl::two\n");
  EXPECT_EQ(listed({"--shard", "1/2"}) + listed({"--shard", "2/2"}), listed({}));
  EXPECT_EQ(listed({"bad.cl", "./bad.cl"}), "bad.cl::one\nbad.cl::two\n");
}

TEST_F(Reports, ARunOfNothingExitsWithTwo) {
  box.write("empty/readme.txt", "");
  for (const auto& arguments : std::vector<std::vector<std::string>>{{"empty"},
                                                                     {"gone"},
                                                                     {"--filter", "zzz"},
                                                                     {"--shard", "3/3"},
                                                                     {"--shard", "0/2"},
                                                                     {"--rerun-failed"},
                                                                     {"-j", "0"},
                                                                     {"--jsno"}})
    EXPECT_THAT(run_tests(box, arguments), Exits(2)) << arguments.front();
}

TEST_F(Reports, RerunsWhatFailedUntilItPasses) {
  ASSERT_THAT(run_tests(box), Exits(1));
  ASSERT_THAT(run_tests(box, {"sub"}), Exits(0));
  EXPECT_EQ(listed({"--rerun-failed"}), "bad.cl::two\n");
  box.write("bad.cl", "/*! [config] oops !*/");
  EXPECT_THAT(run_tests(box, {"--rerun-failed"}).statuses(), ElementsAre("fail"));
  box.write("bad.cl", kernel_test(1));
  EXPECT_THAT(run_tests(box, {"--rerun-failed"}), Exits(0));
  EXPECT_THAT(run_tests(box, {"--rerun-failed"}), Exits(2));
}

TEST_F(Reports, ExpectedFailuresHoldForOneDeviceAndAPassIsReported) {
  const auto run_with = [&](const std::string& rule) {
    box.write("known.toml", "format = 1\n[[failure]]\nreason = 'bug 7'\n" + rule);
    return run_tests(box, {"--expected-failures", "known.toml"});
  };
  const TestRun listed =
      run_with("tests = ['bad.cl::two']\ndevice = 'oclgrind'\ndriver-version = 'Oclgrind*'");
  EXPECT_THAT(listed, Exits(0));
  EXPECT_EQ(listed["bad.cl::two"].status, "xfail");
  EXPECT_EQ(run_with("tests = ['bad.cl::two']\ndevice = 'pocl'")["bad.cl::two"].status, "fail");
  EXPECT_EQ(run_with("tests = ['ad.cl']")["bad.cl::two"].status, "fail");

  const TestRun whole = run_with("tests = ['bad.cl']");
  EXPECT_THAT(whole, Exits(1));
  EXPECT_THAT(whole["bad.cl::one"].message,
              AllOf(HasSubstr("unexpected pass"), HasSubstr("bug 7")));

  box.write("bad.cl", kernel_test(2, "two\narg_in: 0 itn 1"));
  EXPECT_EQ(run_with("tests = ['bad.cl::two']")["bad.cl::two"].status, "fail");
}

} // namespace
} // namespace clforge::test
