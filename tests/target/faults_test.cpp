// Faults on the way to a target. They are injected by an `ssh` that starts a shell on this machine.

#include "base/text.hpp"
#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

class FaultyLink : public DriverSandbox, public testing::Test {
protected:
  FaultyLink() {
    variables["PATH"] = (folder() / ".bin").native() + ":" + environment_variable("PATH");
    let_ssh_first("");
    // Its parent is the station, whose output is the link.
    write("link.c", R"(/*!
[config]
kind: program
[test]
name: before
args: none
[test]
name: in flight
args: fault
[test]
name: after
args: none
!*/
#include <stdlib.h>
#include <string.h>
#include <stdio.h>
#include <unistd.h>
int main(int count, char** words) {
  char command[4096];
  snprintf(command, sizeof command, "station=%d; %s", getppid(), getenv("LINK_FAULT"));
  return strcmp(words[count - 1], "fault") == 0 ? system(command) : 0;
})");
    variables["LINK_FAULT"] = "kill -KILL $station";
  }

  void let_ssh_first(const std::string& lines) const {
    fs::permissions(write(".bin/ssh", "#!/bin/sh\n" + lines + "\nexec sh\n"), fs::perms::owner_all);
  }

  void add_kernel(const std::string& name) const {
    write(name + ".cl", "/*! [config]\n[test]\nglobal_size: 1\narg_out: 0 buffer int[1] 7\n!*/\n"
                        "kernel void " +
                            name + "(global int* out) { *out = 7; }");
  }
};

TEST_F(FaultyLink, ALostConnectionFailsOnlyTheTestInFlightAndIsNeverExcused) {
  add_kernel("later");
  write("known.toml", "format = 1\n[[failure]]\ntests = 'link.c::in flight'");
  const TestRun run =
      run_tests(*this, {"--target", "ssh:a", "-j1", "--expected-failures", "known.toml"});
  EXPECT_THAT(run, Exits(1));
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "fail", "pass"));
  EXPECT_THAT(run["in flight"].message, HasSubstr("the connection to `ssh:a` was lost"));
}

// The link is cut after 20 kB, which is in the middle of the program's source.
TEST_F(FaultyLink, OneLostDuringABuildCostsOneTestOfTheFile) {
  const std::string test = "[test]\nglobal_size: 1\narg_out: 0 buffer int[1] 7\n";
  write("two.cl", "/*! [config]\n" + test + test + "!*/\n//" + std::string(100000, 'x') +
                      "\nkernel void two(global int* out) { *out = 7; }");
  ASSERT_THAT(clforge({"devices", "--target", "ssh:a"}), Exits(0));
  let_ssh_first("! mkdir once || exec bash -c 'exec sh < <(stdbuf -o0 head -c 20000)'");
  EXPECT_THAT(run_tests(*this, {"two.cl", "--target", "ssh:a"}).statuses(),
              ElementsAre("fail", "pass"));
}

TEST_F(FaultyLink, ConnectingAgainIsTriedThreeTimesAndThenNothingPasses) {
  add_kernel("more");
  let_ssh_first("echo >>attempts; [ $(wc -l <attempts) = 1 ] || { echo refused >&2; exit 255; }");
  const TestRun run = run_tests(*this, {"--target", "ssh:a", "-j1"});
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "fail", "fail"));
  EXPECT_THAT(run["more.cl::test 1"].message, AllOf(HasSubstr("3 attempts"), HasSubstr("refused")));
  EXPECT_EQ(read_file(folder() / "attempts"), "\n\n\n\n");
}

TEST_F(FaultyLink, InSharedWorkTheOtherTargetTakesOver) {
  fs::remove(folder() / "link.c");
  // The first target to run one of these is gone for good, and the other waits to see that.
  for (const char* name : {"a.c", "b.c", "c.c", "d.c"})
    write(name, "/*! [config]\nkind: program\n!*/\n#include <stdlib.h>\n#include <unistd.h>\n"
                "int main(void) { return system(getenv(\"LINK_FAULT\")) != 0; }");
  let_ssh_first(
      "eval host=\\${$(($# - 1))}; export top=$PWD host; [ ! -e $host.gone ] || exit 255\n"
      "export station=$$");
  variables["LINK_FAULT"] = R"(cd "$top"; ! mkdir once || { : >$host.gone; kill -KILL $station; })";
  const TestRun run = run_tests(*this, {"--share", "--target=ssh:a", "--target=ssh:b", "-j1"});
  EXPECT_THAT(run.statuses(), testing::UnorderedElementsAre("fail", "pass", "pass", "pass")) << run;
}

TEST_F(FaultyLink, ADriversCrashIsNoLostConnection) {
  inject_fault("abort");
  add_kernel("doomed");
  add_kernel("fine");
  const TestRun run = run_tests(*this, {"doomed.cl", "fine.cl", "--target", "ssh:a", "-j1"});
  EXPECT_THAT(run.statuses(), ElementsAre("crash", "pass"));
  EXPECT_THAT(run["doomed.cl::test 1"].message, HasSubstr("SIGABRT"));
  EXPECT_THAT(run["doomed.cl::test 1"].output, HasSubstr("last words"));
  EXPECT_THAT(run.errors, Not(HasSubstr("connect")));
}

TEST_F(FaultyLink, ADamagedOrOversizedFrameIsNamed) {
  for (const auto& [bytes, cause] : {std::pair("Welcome home", "does not start as a frame"),
                                     {R"(CLFD\377\377\377\177)", "over the limit"}}) {
    variables["LINK_FAULT"] = "printf '" + std::string(bytes) + "' >/proc/$station/fd/1; sleep 60";
    const TestRun run = run_tests(*this, {"--target", "ssh:a"});
    EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "pass"));
    EXPECT_THAT(run["in flight"].message, AllOf(HasSubstr("is damaged"), HasSubstr(cause)));
  }
}

TEST_F(FaultyLink, ALoginMayPrintAndTheAgentIsSentOnlyWhenItDiffers) {
  let_ssh_first("printf 'Welcome, with no newline'; echo 'a warning' >&2");
  const auto agent_stamp = [&] {
    EXPECT_THAT(clforge({"devices", "--target", "ssh:a"}), Exits(0));
    return run({"sh", "-c", "stat -c %i ../data/clforge/target/kept/*/clforge-agent"}).output;
  };
  const std::string first = agent_stamp();
  EXPECT_EQ(agent_stamp(), first);
  run({"sh", "-c", "printf damage | dd conv=notrunc of=$(echo ../data/clforge/target/kept/*/*)"});
  EXPECT_NE(agent_stamp(), first);
}

TEST_F(FaultyLink, AnUnreachableTargetStopsTheRunWithItsCause) {
  let_ssh_first("echo 'Host key verification failed.' >&2; exit 255");
  const TestRun run = run_tests(*this, {"--target", "local", "--target", "ssh:a"});
  EXPECT_THAT(run, Exits(2));
  EXPECT_THAT(run.errors, AllOf(HasSubstr("cannot reach `ssh:a`"), HasSubstr("Host key")));
}

} // namespace
} // namespace clforge::test
