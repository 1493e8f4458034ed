// `clforge deploy` with this machine as the target. scripts/test-targets has the real servers.

#include "base/text.hpp"
#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

class Deploy : public DriverSandbox, public testing::Test {
protected:
  Deploy() {
    write("data/a", "a");
    write("data/-b $c 'd'", "b");
    write("data/.hidden", "secret");
    fs::create_symlink("a", folder() / "data/link");
    fs::create_directories(system() / "data");
    describe("");
  }

  void describe(const std::string& lines) const {
    write("clforge.toml", "format = 1\nproject.name = 'p'\n[deploy]\nsystem-folder = '" +
                              system().native() + "'\n" + lines +
                              "\n[[deploy.files]]\nfrom = 'data'");
  }
  RunResult deploy(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), "deploy");
    return clforge(std::move(arguments));
  }
  fs::path system() const { return home() / "system"; }
  fs::path own() const { return home() / "data/clforge/target/deploy/p"; }
  fs::path data() const { return own() / "current/data"; }
  std::string tree(const fs::path& top) const {
    return run({"sh", "-c", R"(cd "$0" && find . -printf '%p %l\n' -type f -exec cat {} \; | sort)",
                top})
        .output;
  }
};

TEST_F(Deploy, SendsOnlyWhatDiffersOnTheTarget) {
  EXPECT_THAT(deploy({"--dry-run"}).output, HasSubstr("3 sent"));
  EXPECT_FALSE(fs::exists(own()));
  EXPECT_THAT(deploy().output, HasSubstr("3 sent"));
  EXPECT_EQ(read_file(data() / "-b $c 'd'"), "b");
  EXPECT_EQ(fs::read_symlink(data() / "link"), "a");
  EXPECT_FALSE(fs::exists(data() / ".hidden"));
  EXPECT_THAT(deploy().output, HasSubstr("local: 3 unchanged"));

  write_file(data() / "a", "x");
  fs::remove(folder() / "data/link");
  EXPECT_THAT(deploy().output, HasSubstr("1 sent (1 B), 1 removed, 1 unchanged"));
  EXPECT_EQ(read_file(data() / "a"), "a");
  EXPECT_THAT(deploy({"--remove"}).output, HasSubstr("2 removed"));
  EXPECT_FALSE(fs::exists(own()));
}

TEST_F(Deploy, WhatAProgramWroteThereIsNeverRemoved) {
  deploy();
  const fs::path result = fs::canonical(data()) / "result";
  write_file(result, "mine");
  EXPECT_THAT(deploy({"--remove"}).errors, HasSubstr("did not deploy remain"));
  EXPECT_EQ(tree(result.parent_path()), ". \n./result \nmine\n");
}

TEST_F(Deploy, TheSystemGetsBackExactlyWhatItHad) {
  write_file(system() / "data/a", "original");
  write_file(system() / "data/-b $c 'd'", "b");
  describe("links = { 'new/folder/link' = '{root}/data/a' }");
  const std::string before = tree(system());
  EXPECT_THAT(deploy({"--system"}).output, HasSubstr("3 sent"));
  write("data/a", "second");
  EXPECT_THAT(deploy({"--system"}).output, HasSubstr("1 sent"));
  EXPECT_EQ(read_file(system() / "new/folder/link"), "second");
  EXPECT_THAT(deploy({"--system", "--remove"}).output, HasSubstr("2 removed, 1 restored"));
  EXPECT_EQ(tree(system()), before);
  EXPECT_FALSE(fs::exists(own()));
}

TEST_F(Deploy, AFileThatSomeoneElseChangedIsNotLost) {
  write_file(system() / "data/a", "original");
  deploy({"--system"});
  write_file(system() / "data/a", "by hand");
  EXPECT_THAT(deploy({"--system", "--remove"}).errors, HasSubstr("left alone"));
  EXPECT_EQ(read_file(system() / "data/a"), "by hand");
  EXPECT_THAT(deploy({"--system"}).errors, HasSubstr("was changed on the target"));
  deploy({"--system", "--remove"});
  EXPECT_EQ(read_file(system() / "data/a"), "original");
  EXPECT_THAT(tree(system()), HasSubstr("by hand"));
}

// The link is cut after ever more bytes, until a deployment gets through.
TEST_F(Deploy, OneThatIsCutOffAnywhereLeavesTheEarlierOneWhole) {
  fs::permissions(
      write(".bin/ssh", "#!/bin/sh\nexec bash -c 'exec sh < <(stdbuf -o0 head -c $CUT)'"),
      fs::perms::owner_all);
  variables["PATH"] = (folder() / ".bin").native() + ":" + environment_variable("PATH");
  for (const bool in_system : {false, true}) {
    std::vector<std::string> arguments = {"--target", "ssh:a"};
    if (in_system)
      arguments.emplace_back("--system");
    const fs::path place = in_system ? system() / "data" : data();
    const auto write_both = [&](char letter) {
      write("data/a", std::string(600, letter));
      write("data/z", std::string(600, letter));
    };
    write_both('1');
    variables["CUT"] = "1G";
    ASSERT_THAT(deploy(arguments), Exits(0));
    write_both('2');
    int cuts = 0;
    for (int bytes = 1500; bytes < 100000; bytes += 400, ++cuts) {
      variables["CUT"] = std::to_string(bytes);
      const RunResult result = deploy(arguments);
      ASSERT_EQ(read_file(place / "a"), read_file(place / "z")) << result;
      if (read_file(place / "a").front() == '2')
        break;
      ASSERT_THAT(result, Exits(2));
    }
    EXPECT_GT(cuts, 4);
    EXPECT_EQ(read_file(place / "z").front(), '2');
  }
  deploy({"--system", "--remove"});
  EXPECT_TRUE(fs::is_empty(system() / "data"));
}

TEST_F(Deploy, ASuiteRunsWhatIsCurrentWithItsVariables) {
  describe("variables = { WORD = \"it's {root}\" }\n"
           "suites.mine = { command = 'data/tests', list = '-l', run = '{test}', pass = 'ok' }");
  const auto write_tests = [&](const std::string& second) {
    fs::permissions(
        write("data/tests", "#!/bin/sh\ncase $1 in -l) printf 'All tests:\\none\\ntwo\\n';;"
                            " one) echo \"$WORD ok\";; two) " +
                                second + ";; esac"),
        fs::perms::owner_all);
  };
  write_tests("true");
  const TestRun first = run_tests(*this, {"--suite", "mine"});
  EXPECT_THAT(first.statuses(), ElementsAre("pass", "fail")) << first;
  EXPECT_EQ(first["mine/one"].output, "it's " + (own() / "current ok\n").native());
  EXPECT_EQ(
      run({"sh", "-c", ". \"$0\"; echo \"$WORD ok\"", own() / "current/clforge-env.sh"}).output,
      first["mine/one"].output);
  write_tests("echo ok");
  EXPECT_THAT(run_tests(*this, {"--rerun-failed"}).statuses(), ElementsAre("pass"));

  deploy({"--system"});
  write_tests("false");
  EXPECT_THAT(run_tests(*this, {"--suite", "mine"}).errors, HasSubstr("out of date"));
}

TEST_F(Deploy, AFaultyTableIsExplainedAndNothingIsWritten) {
  for (const auto& [lines, cause] :
       {std::pair("links = { '../out' = 'a' }", "no file inside"),
        {"links = { '/etc/x' = 'a' }", "no file inside"},
        {"links = { 'data/a/b' = 'a' }", "is to go there"},
        {"links = { 'data' = 'a' }", "is to go there"},
        {"variables = { 'A;B' = '' }", "name of a variable"},
        {"drivers = 'lib/absent.so'", "not among the files"},
        {"[[deploy.files]]\nfrom = 'absent*'", "clforge.toml:6"},
        {"lib-folders = ['lib', 'lib64']\n[[deploy.files]]\nfrom = '/bin/sh'\nto = 'lib'",
         "64 bits"},
        {"program = 'a'", "programs"}}) {
    describe(lines);
    const RunResult result = deploy();
    EXPECT_THAT(result, Exits(2));
    EXPECT_THAT(result.errors, HasSubstr(cause));
  }
  EXPECT_FALSE(fs::exists(own()));
}

TEST_F(Deploy, ADamagedRecordIsNamed) {
  deploy();
  fs::resize_file(own() / "current/.clforge-record", 40);
  EXPECT_THAT(deploy({"--remove"}).errors, HasSubstr("cut short or damaged"));
  EXPECT_EQ(read_file(data() / "a"), "a");
}

} // namespace
} // namespace clforge::test
