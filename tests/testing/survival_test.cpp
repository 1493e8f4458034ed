#include "base/text.hpp"
#include "harness/drivers.hpp"

#include <csignal>
#include <thread>

namespace clforge::test {
namespace {

using namespace std::chrono_literals;

// Three tests, of which the second runs `doomed` with this body.
std::string sandwich(const std::string& body, const std::string& settings = "") {
  const std::string fine = "[test]\nkernel_name: fine\narg_out: 0 buffer int[1] 1\n";
  return "/*! [config]\n" + fine + "[test]\nkernel_name: doomed\narg_in: 0 buffer int[1] 1\n" +
         settings + "\n" + fine +
         "!*/\nkernel void fine(global int* out) { *out = 1; }\n"
         "kernel void doomed(volatile global int* in) { " +
         body + " }";
}

// The processes that have the sandbox's variables.
std::vector<pid_t> processes_of(const Sandbox& box) {
  std::vector<pid_t> found;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    if (name.find_first_not_of("0123456789") == std::string::npos &&
        contains(run({{"cat", entry.path() / "environ"}}).output, box.home().native()))
      found.push_back(std::stoi(name));
  }
  return found;
}

bool eventually(const std::function<bool()>& condition) {
  for (const auto deadline = Clock::now() + 120s; Clock::now() < deadline;
       std::this_thread::sleep_for(50ms))
    if (condition())
      return true;
  return false;
}

TEST(Survival, AnEndlessKernelCostsOneTest) {
  const DriverSandbox box;
  box.write("a.cl", sandwich("while (*in) {}", "timeout: 1"));
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(1));
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "timeout", "pass"));
  EXPECT_THAT(processes_of(box), IsEmpty());
}

TEST(Survival, AKernelThatCrashesTheDriverCostsOneTest) {
  const DriverSandbox box;
  box.write("a.cl", sandwich("in[1L << 60] = 1;"));
  EXPECT_THAT(run_tests(box).statuses(), ElementsAre("pass", "crash", "pass"));
}

TEST(Survival, AnAbortingDriverCostsOneTestAndIsNoExpectedBuildFailure) {
  DriverSandbox box;
  box.inject_fault("abort");
  box.write("a.cl", "/*! [config] expect_build_fail: true !*/ abort the build");
  box.write("b.cl", sandwich(""));
  const TestRun run = run_tests(box, {"-j1"});
  EXPECT_THAT(run.statuses(), ElementsAre("crash", "pass", "crash", "pass"));
  EXPECT_THAT(run["doomed"].message, HasSubstr("SIGABRT"));
  EXPECT_EQ(run["doomed"].output, "the driver's last words\n");
}

TEST(Survival, WhatADriverOrKernelPrintsBelongsToItsTest) {
  DriverSandbox box;
  box.inject_fault("noise");
  box.write("a.cl", sandwich("printf(\"from the kernel\\n\");"));
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(0));
  EXPECT_EQ(run["doomed"].output, "CLFM noise from the driver\nfrom the kernel\n");
  EXPECT_EQ(run["fine #2"].output, "CLFM noise from the driver\n");
}

class Interrupt : public testing::TestWithParam<int> {};

TEST_P(Interrupt, LeavesNoProcessBehind) {
  DriverSandbox box;
  fs::create_directory(box.home() / "tmp");
  box.variables["TMPDIR"] = box.home() / "tmp";
  box.write("a.cl", sandwich("while (*in) {}"));
  // Only the command itself can end a program's children, and SIGKILL gives it no time to.
  box.write(
      "b.c",
      "/*! [config] kind: program !*/\n#include <stdio.h>\n#include <unistd.h>\nint main(void) { " +
          std::string(GetParam() == SIGKILL ? "" : "fork(); ") +
          "fopen(\"started\", \"w\"); pause(); }");
  Process command(box.command({build_folder() / "bin/clforge", "test", "-j2"}), {});
  ASSERT_TRUE(eventually([&] { return fs::exists(box.folder() / "started"); }));
  ASSERT_GE(processes_of(box).size(), 3U);

  ::kill(command.id(), GetParam());
  ASSERT_TRUE(command.wait_until(Clock::now() + 120s));
  EXPECT_EQ(command.finish().signal, GetParam());
  EXPECT_TRUE(eventually([&] { return processes_of(box).empty(); }));
  EXPECT_EQ(fs::is_empty(box.home() / "tmp"), GetParam() != SIGKILL);
}

INSTANTIATE_TEST_SUITE_P(Survival, Interrupt, testing::Values(SIGINT, SIGKILL));

} // namespace
} // namespace clforge::test
