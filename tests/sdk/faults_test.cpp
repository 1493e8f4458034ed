// Whatever goes wrong, the SDK that was in use goes on working, and the next install succeeds.

#include "sdk/sdk_box.hpp"

#include <csignal>
#include <future>

namespace clforge::test {
namespace {

class Faults : public testing::Test {
protected:
  Faults() {
    box.commit("repo", "old");
    box.manifest(greeter("git = 'repo'"));
    box.sdk_ok({"install", "greeter"});
    lock = read_file(box.folder() / "clforge.lock");
    box.commit("repo", "new");
  }

  void expect_refusal(const std::string& source, const std::string& reason) {
    const RunResult result = box.sdk({"update", "--source", "greeter=" + source});
    EXPECT_THAT(result, Exits(2));
    EXPECT_THAT(result.errors, HasSubstr(reason));
    EXPECT_EQ(box.greeting(), "old");
    EXPECT_EQ(read_file(box.folder() / "clforge.lock"), lock);
  }

  SdkBox box;
  std::string lock;
};

// strace sends SIGKILL at the nth system call of one kind in a thread, for every n that is reached.
TEST_F(Faults, AKillAtAnyStep) {
  box.shell("cp -a \"$XDG_DATA_HOME\" saved; cp clforge.lock saved.lock");
  int kills = 0;
  for (const std::string call : {"/^rename", "/^symlink", "/^mkdir", "wait4", "write"})
    for (int nth = 1;; ++nth) {
      SCOPED_TRACE(call + " " + std::to_string(nth));
      box.shell("rm -rf \"$XDG_DATA_HOME\"; cp -a saved \"$XDG_DATA_HOME\"; "
                "cp saved.lock clforge.lock");
      Command command = box.sdk_command({"update"});
      command.words.insert(command.words.begin(),
                           {"strace", "-f", "-b", "execve", "-o", "/dev/null", "-e",
                            "trace=" + call, "-e",
                            "inject=" + call + ":signal=KILL:when=" + std::to_string(nth)});
      const RunResult result = run(command);
      if (result.ok())
        break;
      ASSERT_EQ(result.status.signal, SIGKILL) << result;
      ++kills;
      EXPECT_THAT(box.greeting(), testing::AnyOf("old", "new"));
      box.sdk_ok({"update"});
      EXPECT_EQ(box.greeting(), "new");
    }
  EXPECT_GT(kills, 20);
}

TEST_F(Faults, AKillHalfwayThroughInstallingFiles) {
  const fs::path marker = box.write("kill", "");
  box.manifest(greeter("git = 'repo'\nbefore = '''if rm " + shell_quote(marker.native()) +
                       "; then mkdir \"$PREFIX/bin\"; kill -KILL $PPID; fi'''"));
  EXPECT_EQ(box.sdk({"update"}).status.signal, SIGKILL);
  EXPECT_EQ(box.greeting(), "old");
  box.sdk_ok({"update"});
  EXPECT_EQ(box.greeting(), "new");
}

// The store is a small file system of its own, with a page more free each time.
TEST_F(Faults, AFullDisk) {
  box.write("fill.sh", R"sh(
    cp -a "$XDG_DATA_HOME" saved
    mount -t tmpfs -o size=1m none "$XDG_DATA_HOME"
    cp -a saved/. "$XDG_DATA_HOME"
    cat /dev/zero > "$XDG_DATA_HOME/filler" || true
    until clforge sdk update >&2; do
      echo "$? $(clforge sdk exec -- greet)"
      [ -s "$XDG_DATA_HOME/filler" ]
      truncate -s -4096 "$XDG_DATA_HOME/filler"
    done
    clforge sdk exec -- greet)sh");
  EXPECT_EQ(box.shell("unshare --map-root-user --mount sh -e fill.sh 2>errors | uniq"),
            "2 old\nnew");
  EXPECT_THAT(read_file(box.folder() / "errors"), HasSubstr("No space left on device"));
}

TEST_F(Faults, AWrongChecksum) {
  box.shell("tar czf new.tar.gz -C repo word");
  expect_refusal("new.tar.gz#sha256=" + std::string(64, '0'), "has the wrong checksum");
}

TEST_F(Faults, AnArchiveThatIsCutShortOrIsNone) {
  box.shell("tar cz repo | head -c 500 > short.tar.gz; echo '<html>' > page.tar.gz");
  expect_refusal("short.tar.gz", "cannot unpack");
  expect_refusal("page.tar.gz", "cannot unpack");
}

TEST_F(Faults, AnArchiveWithPathsThatLeaveItsFolder) {
  box.shell(R"sh(
    tar -cPf up.tar -C repo word --transform 's,^,../../,'
    tar -cPf absolute.tar -C repo word --transform "s,^,$PWD/outside/,"
    mkdir outside; ln -s "$PWD/outside" link
    tar -cf link.tar link; tar -rf link.tar -C repo word --transform 's,^,link/,')sh");
  expect_refusal("up.tar", "a path in it leaves its folder");
  expect_refusal("absolute.tar", "a path in it leaves its folder");
  expect_refusal("link.tar", "cannot unpack");
  EXPECT_EQ(box.shell("find outside \"$XDG_DATA_HOME\" -name word"), "");
}

TEST_F(Faults, InstallsAtOnceBuildOnce) {
  const std::string folder = shell_quote(box.folder().native());
  box.manifest(greeter("git = '''" + (box.folder() / "repo").string() + "'''\nbefore = '''cd " +
                       folder + "; echo x >> starts; until [ -e go ]; do sleep 0.01; done'''"));
  box.shell("mkdir other; cp clforge.toml other");
  const auto start = [&](const std::string& project, const fs::path& log) {
    Command command = box.sdk_command({"update"});
    command.folder /= project;
    return std::async(std::launch::async, [=] { return run(command, {.log = log}); });
  };
  auto first = start(".", box.home() / "first");
  EXPECT_TRUE(appears(box.folder() / "starts"));
  auto same_project = start(".", box.folder() / "second.log");
  auto other_project = start("other", box.folder() / "third.log");
  box.shell("timeout 60 sh -c 'until grep -qs \"using this SDK\" second.log && "
            "grep -qs \"using the build of greeter\" third.log; do sleep 0.01; done'");
  EXPECT_EQ(box.greeting(), "old");

  box.write("go", "");
  for (auto* install : {&first, &same_project, &other_project})
    EXPECT_THAT(install->get(), Exits(0));
  EXPECT_EQ(read_file(box.folder() / "starts"), "x\n");
  EXPECT_EQ(box.greeting(), "new");
  EXPECT_EQ(box.shell("cd other; clforge sdk exec -- greet"), "new");
}

TEST_F(Faults, TheClosingKernelShowsALoaderThatDoesNotWork) {
  box.manifest("[sdk.ocl-icd]\npath = 'repo'\nbuild = 'install -D word $PREFIX/lib/libOpenCL.so'");
  const RunResult result = box.sdk({"update"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.errors, AllOf(HasSubstr("libOpenCL.so"), Not(HasSubstr("Ran a kernel"))));
}

TEST_F(Faults, AFailedCompileShowsItsErrorAndItsLog) {
  box.write("broken/bad.c", "int main(void) { return undeclared; }\n");
  box.write("broken/Makefile", "all:\n\t@seq 1000\n\t-$(CC) bad.c\n\t@seq 1000; false\n");
  box.manifest(greeter("git = 'repo'") + "[sdk.broken]\npath = 'broken'\nbuild = 'make'\n");
  const RunResult result = box.sdk({"update"});
  EXPECT_THAT(result, Exits(2));
  EXPECT_THAT(result.errors, AllOf(HasSubstr("cannot build `broken`: its build step"),
                                   HasSubstr("return undeclared;"), HasSubstr("/build.log`"),
                                   Not(HasSubstr(" 999\n"))));
  EXPECT_EQ(box.greeting(), "old");
}

} // namespace
} // namespace clforge::test
