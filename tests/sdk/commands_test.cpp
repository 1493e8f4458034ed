#include "sdk/sdk_box.hpp"

namespace clforge::test {
namespace {

std::string component(const std::string& name, const std::string& more_keys = "") {
  return "[sdk." + name + "]\npath = 'src'\nbuild = 'mkdir \"$PREFIX/share\"'\n" + more_keys + "\n";
}

class Commands : public testing::Test {
protected:
  Commands() { box.write("src/word", "one"); }

  void install_greeting(const std::string& word) {
    box.write("src/word", word);
    box.manifest(greeter("path = 'src'"));
    box.sdk_ok({"install", "greeter"});
  }

  // Outside a project only the built-in components exist, so two get stand-in sources.
  void install_default_sdk() {
    box.write("tiny/CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(tiny NONE)\n"
                                     "install(FILES CMakeLists.txt DESTINATION share)\n");
    box.sdk_ok(
        {"install", "icd-loader", "--source=opencl-headers=tiny", "--source=icd-loader=tiny"});
  }

  SdkBox box;
};

TEST_F(Commands, OnlyWhatChangedAndItsDependantsAreRebuilt) {
  const std::string others =
      component("b", "needs = ['a']") + component("c", "needs = ['b']") + component("apart");
  box.manifest(component("a") + others);
  EXPECT_THAT(built_by(box.sdk({"update"})), ElementsAre("a", "apart", "b", "c"));
  box.manifest(component("a", "options = ['x']") + others);
  EXPECT_THAT(built_by(box.sdk({"update"})), ElementsAre("a", "b", "c"));
  box.manifest(component("a") + others);
  EXPECT_THAT(built_by(box.sdk({"update"})), IsEmpty());
  box.variables["CFLAGS"] = "-DANOTHER_TOOLCHAIN";
  EXPECT_THAT(built_by(box.sdk({"update"})), ElementsAre("a", "apart", "b", "c"));
}

TEST_F(Commands, StepsRunSideBySideWithinTheJobLimit) {
  const std::string folder = shell_quote(box.folder().native());
  // Each step waits until two have started, so the install ends only if they overlap.
  const std::string step = "before = '''cd " + folder + R"sh(; echo + >> trace
    for i in $(seq 3000); do [ "$(grep -c + trace)" -lt 2 ] || break; sleep 0.01; done
    sleep 0.05; echo - >> trace''')sh";
  box.manifest(component("a", step) + component("b", step) + component("c", step) +
               component("d", step) +
               component("e", "after = '''echo $JOBS > " + folder + "/n'''"));
  box.sdk_ok({"update", "-j", "2"});
  int running = 0;
  int most = 0;
  for (const std::string& mark : words(read_file(box.folder() / "trace")))
    most = std::max(most, running += mark == "+" ? 1 : -1);
  EXPECT_EQ(most, 2);
  EXPECT_EQ(read_file(box.folder() / "n"), "2\n");
}

TEST_F(Commands, EveryMissingOrOldToolIsNamedBeforeAnythingStarts) {
  box.manifest(component("a") + component("b", "tools = ['no-such-tool', 'cmake>=999.1']"));
  const RunResult result = box.sdk({"update"});
  EXPECT_THAT(result, Exits(2));
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("`no-such-tool` is missing, for b"), HasSubstr("`cmake` is too old"),
                    HasSubstr("apt install cmake"), HasSubstr("clforge sdk install cmake"),
                    Not(HasSubstr("Building"))));
}

TEST_F(Commands, AToolThatIsAComponentIsBuiltFirstAndUsed) {
  box.write("tool/run", "#!/bin/sh\necho made\n");
  box.manifest("[sdk.maker]\npath = 'tool'\nbuild = 'install -D run \"$PREFIX/bin/maker\"'\n" +
               greeter("path = 'src'\ntools = ['maker']\nbefore = 'maker > word'"));
  box.sdk_ok({"update"});
  EXPECT_EQ(box.greeting(), "made");
}

TEST_F(Commands, TheSystemsClangIsUsedUnlessABuildIsAskedFor) {
  EXPECT_THAT(box.sdk_ok({"install", "clang"}), HasSubstr("(the system's)"));
  EXPECT_THAT(box.shell("eval \"$(clforge sdk env)\"; \"$CLFORGE_SDK/bin/clang\" --version"),
              HasSubstr("clang version"));
  EXPECT_THAT(box.sdk({"install", "--from-source", "clang"}).errors, HasSubstr("llvm-project.git"));
  box.manifest(component("old", "llvm = { oldest = 2, newest = 3 }"));
  EXPECT_THAT(box.sdk({"update"}).errors, HasSubstr("`old` needs LLVM 2 to 3"));
}

TEST_F(Commands, RemoveKeepsWhatIsNeededAndDropsWhatIsNot) {
  install_default_sdk();
  EXPECT_THAT(box.sdk({"remove", "opencl-headers"}).errors, HasSubstr("needed by icd-loader"));
  EXPECT_THAT(box.sdk({"remove", "pocl"}).errors, HasSubstr("`pocl` is not installed"));
  EXPECT_THAT(box.sdk({"remove", "icd-lodaer"}).errors, HasSubstr("did you mean `icd-loader`?"));

  // A project that has asked for no SDK of its own sees the default one.
  box.write("project/clforge.toml", "format = 1\n");
  EXPECT_THAT(box.shell("cd project; clforge sdk list --json"),
              HasSubstr("\"name\": \"icd-loader\""));

  EXPECT_THAT(box.sdk_ok({"remove", "icd-loader"}),
              AllOf(HasSubstr("- icd-loader"), HasSubstr("- opencl-headers")));
  EXPECT_EQ(box.sdk_ok({"list"}), "");
  EXPECT_THAT(box.sdk_ok({"rollback"}), HasSubstr("+ icd-loader"));
  EXPECT_EQ(box.sdk_ok({"update"}), "");
}

TEST_F(Commands, GcKeepsTheCurrentSdkAndTheOneBefore) {
  for (const char* word : {"one", "two", "three"})
    install_greeting(word);
  const auto builds = [&] { return box.shell("ls \"$XDG_DATA_HOME\"/clforge/*/builds | wc -l"); };
  EXPECT_THAT(box.sdk_ok({"gc", "--dry-run"}), HasSubstr("- builds/greeter-"));
  EXPECT_EQ(builds(), "3");
  box.sdk_ok({"gc"});
  EXPECT_EQ(builds(), "2");
  EXPECT_EQ(box.greeting(), "three");
  box.sdk_ok({"rollback"});
  EXPECT_EQ(box.greeting(), "two");
  EXPECT_THAT(box.sdk({"rollback"}).errors, HasSubstr("no earlier SDK"));

  fs::remove(box.folder() / "clforge.toml");
  box.sdk_ok({"gc"});
  EXPECT_EQ(builds(), "0");
}

TEST_F(Commands, AShellFollowsTheSdkAndExecPassesTheStatusOn) {
  EXPECT_THAT(box.sdk({"env"}).errors, HasSubstr("run `clforge sdk install`"));
  box.variables["XDG_DATA_HOME"] = box.folder() / "it's data";
  install_greeting("one");
  EXPECT_EQ(box.shell(R"sh(eval "$(clforge sdk env)"; once=$PATH; eval "$(clforge sdk env)"
                           [ "$PATH" = "$once" ]; greet
                           echo two > src/word; clforge sdk update >&2; greet)sh"),
            "one\ntwo");
  EXPECT_THAT(box.sdk({"exec", "--", "sh", "-c", "exit 7"}), Exits(7));
}

TEST_F(Commands, AnSdkThatTheLockFileHasLeftBehindIsNotUsed) {
  const std::string first = box.commit("repository", "one");
  box.manifest(greeter("git = 'repository'"));
  box.sdk_ok({"install", "greeter"});
  const std::string second = box.commit("repository", "two");
  box.write("clforge.lock", replace_all(read_file(box.folder() / "clforge.lock"), first, second));
  EXPECT_THAT(box.sdk({"exec", "--", "greet"}).errors, HasSubstr("run `clforge sdk install`"));
  box.sdk_ok({"install", "greeter"});
  EXPECT_THAT(box.greeting(), HasSubstr("two"));
}

TEST_F(Commands, MakeIsNotLetLooseOnAPrefixWithASpace) {
  box.write("src/Makefile", "all:\ninstall:\n\tmkdir -p $(PREFIX)/bin\n");
  box.manifest("[sdk.a]\npath = 'src'\nbuild = 'make'\n");
  box.sdk_ok({"update"});
  box.variables["XDG_DATA_HOME"] = box.folder() / "data";
  EXPECT_THAT(box.sdk({"update"}).errors, HasSubstr("would install outside the store"));
}

} // namespace
} // namespace clforge::test
