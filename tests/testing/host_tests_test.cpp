#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

std::string test_file(const std::string& config, const std::string& code) {
  return "/*!\n[config]\n" + config + "\n!*/\n#include <CL/cl.h>\n" + code + "\n";
}

TEST(HostTests, HeaderTestsAreNeverLinkedAndNeedNoDriver) {
  const DriverSandbox box;
  box.register_driver("broken", "libgone.so");
  box.write("a.c",
            test_file("kind: header", "int undefined(void); int f(void) { return undefined(); }"));
  box.write("b.cpp", test_file("kind: header", "static_assert(sizeof(cl_int) == 8);"));
  box.write("c.c", test_file("kind: header\napi: 1.1", "void f(void) { clEnqueueFillBuffer(); }"));
  const TestRun run = run_tests(box);
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "fail"));
  EXPECT_THAT(run["b.cpp"].message, HasSubstr("b.cpp:6:"));
}

TEST(HostTests, ABuildThatMustFailMustFailForItsOwnSake) {
  const DriverSandbox box;
  const std::string config = "kind: header\nexpect_build_fail: true";
  box.write("a.c", test_file(config, "oops"));
  box.write("b.c", test_file(config, ""));
  box.write("c.c", test_file(config, "#include <CL/gone.h>"));
  box.write("d.c", test_file(config + "\nbuild_options: --no-such-option", ""));
  box.write("e.c", test_file("kind: link\nexpect_build_fail: true", "oops"));
  box.write("f.c", test_file("kind: link\nexpect_build_fail: true", ""));
  box.write("overflow.c",
            test_file("kind: header\nexpect_error: overflow", "int x = y; // error: overflow"));
  EXPECT_THAT(run_tests(box).statuses(),
              ElementsAre("pass", "fail", "fail", "fail", "fail", "fail", "fail"));
}

TEST(HostTests, TheApiVersionIsNeverSilentlyAnother) {
  const DriverSandbox box;
  const std::string own = "#define CL_TARGET_OPENCL_VERSION 300\n";
  box.write("a.c", own + test_file("kind: header\nbuild_options: -Werror", ""));
  box.write("b.c", own + test_file("kind: header\napi: 1.2", ""));
  EXPECT_THAT(run_tests(box).statuses(), ElementsAre("pass", "fail"));
}

TEST(HostTests, LinkTestsAreNeverRun) {
  const DriverSandbox box;
  box.write("a.c", test_file("kind: link", "int main(void) { clFinish(0); __builtin_trap(); }"));
  box.write("b.c",
            test_file("kind: link", "int clGone(void); int main(void) { return clGone(); }"));
  const TestRun run = run_tests(box);
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail"));
  EXPECT_THAT(run["b.c"].message, HasSubstr("clGone"));
}

TEST(HostTests, ProgramsAreJudgedByHowTheyEnd) {
  const DriverSandbox box;
  box.write("helper.cpp", "extern \"C\" int twice(int n) { return *new int(2 * n); }");
  box.write("a.c", test_file(R"(kind: program
sources: helper.cpp
[test]
name: passes
args: 0 "two $words"
[test]
name: fails
args: 3 x
[test]
name: fails as it should
args: 3 x
expect_exit_status: 3
[test]
name: skips
args: 77 "no such hardware"
[test]
name: crashes
args: -1 x
[test]
name: hangs
args: -2 x
timeout: 0.2)",
                             R"(#include <stdio.h>
#include <stdlib.h>
int twice(int);
int main(int argc, char** argv) {
  int status = twice(atoi(argv[1])) / 2;
  puts(argv[2]);
  if (status == -1) abort();
  while (status == -2) {}
  return status;
})"));
  const TestRun run = run_tests(box);
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "pass", "skip", "crash", "timeout"));
  EXPECT_EQ(run["passes"].output, "two $words\n");
  EXPECT_EQ(run["skips"].message, "no such hardware");
}

TEST(HostTests, AProgramSeesOneDriverAtATime) {
  const DriverSandbox box;
  box.register_driver("oclgrind", oclgrind_library());
  box.write("a.c", test_file("kind: program", R"(#include <stdio.h>
int main(void) {
  cl_platform_id platform; cl_uint count; char name[99];
  clGetPlatformIDs(1, &platform, &count);
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, 0);
  printf("%u %s", count, name);
})"));
  const TestRun run = run_tests(box);
  ASSERT_EQ(run.results.size(), 2U);
  EXPECT_EQ(run.results[0].output, "1 Oclgrind");
  EXPECT_EQ(run.results[1].output, "1 Portable Computing Language");
}

TEST(HostTests, AMissingCompilerIsNoFaultOfTheTests) {
  DriverSandbox box;
  box.variables["CC"] = "no-such-compiler";
  box.write("a.c", test_file("kind: header\nexpect_build_fail: true", ""));
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(2));
  EXPECT_THAT(run.errors, HasSubstr("cannot start `no-such-compiler`"));
}

} // namespace
} // namespace clforge::test
