#include "sdk/sdk_box.hpp"
#include "sdk/web_server.hpp"

namespace clforge::test {
namespace {

TEST(Sources, ABranchStaysAtItsLockedCommitUntilAnUpdate) {
  const SdkBox box;
  const std::string first = box.commit("repo", "one");
  box.manifest(greeter("git = 'repo'\nbranch = 'main'"));
  box.sdk_ok({"install", "greeter"});
  EXPECT_THAT(read_file(box.folder() / "clforge.lock"), HasSubstr(first));

  const std::string second = box.commit("repo", "two");
  fs::remove_all(box.store());
  box.sdk_ok({"install", "greeter"});
  EXPECT_EQ(box.greeting(), "one");
  EXPECT_EQ(box.sdk_ok({"update"}),
            "~ greeter " + first.substr(0, 12) + " -> " + second.substr(0, 12) + "\n");
  EXPECT_EQ(box.greeting(), "two");
  EXPECT_EQ(box.sdk_ok({"update"}), "");
}

TEST(Sources, TagsAndCommitsAreExactUnlessFollowed) {
  const SdkBox box;
  const std::string first = box.commit("repo", "one");
  for (const std::string tag : {"v1.2", "v1.10", "v1.9", "v1.11-rc1", "v2.0"}) {
    box.commit("repo", tag);
    box.shell("git -C repo tag -a -m release " + tag);
  }
  const auto after_update = [&](const std::string& keys) {
    box.manifest(greeter("git = 'repo'\n" + keys));
    box.sdk_ok({"update"});
    return box.greeting();
  };
  EXPECT_EQ(after_update("commit = '" + first + "'"), "one");
  EXPECT_EQ(after_update("tag = 'v1.2'"), "v1.2");
  EXPECT_EQ(after_update("tag = 'v1.2'\nfollow = 'v1.#'"), "v1.10");

  box.manifest(greeter("git = 'repo'\ntag = 'v3'"));
  EXPECT_THAT(box.sdk({"update"}).errors, HasSubstr("has no tag `v3`"));
  EXPECT_THAT(box.sdk({"install", "--locked"}).errors,
              HasSubstr("`clforge.lock` would have to change"));
}

TEST(Sources, SubmodulesPastTheLimitAreRefused) {
  const SdkBox box;
  box.commit("17", "deepest");
  box.shell(R"sh(for i in $(seq 16 -1 0); do
    git init -q $i; inner=$((i + 1))
    printf '[submodule "s"]\npath = s\nurl = ../%s\n' $inner >$i/.gitmodules
    git -C $i update-index --add --cacheinfo 160000,$(git -C $inner rev-parse HEAD),s
    git -C $i add .gitmodules; git -C $i commit -qm nested; git -C $i tag v1
  done)sh");
  box.manifest(greeter("git = '0'\ntag = 'v1'\n"));
  const RunResult result = box.sdk({"install", "greeter"});
  EXPECT_THAT(result, Exits(2));
  EXPECT_THAT(result.errors, HasSubstr("deeper than 16 levels"));
}

TEST(Sources, SubmodulesComeFromAServerAndThenFromTheStore) {
  const SdkBox box;
  box.commit("served/inner", "pinned");
  box.commit("served/outer", "outer");
  box.shell("cd served/outer; git -c protocol.file.allow=always submodule add -q ../inner 'a b'\n"
            "git commit -qm inner; git tag v1");
  box.commit("served/inner", "later");
  box.shell("cd served; for name in inner outer; do git clone -q --bare $name $name.git\n"
            "rm -rf $name; mv $name.git $name; git -C $name update-server-info; done");
  const WebServer server(box.folder() / "served");
  const std::string keys = "git = 'https://private.example/outer'\ntag = 'v1'\nsubfolder = 'a b'\n";
  box.manifest(greeter(keys));
  const std::string mirror = "--mirror=https://private.example/=" + server.url();

  EXPECT_THAT(box.sdk({"install", "greeter", mirror, "--offline"}).errors,
              HasSubstr("`--offline` was given"));
  EXPECT_EQ(server.requests(), 0);
  box.sdk_ok({"install", "greeter", mirror});
  EXPECT_EQ(box.greeting(), "pinned");
  EXPECT_THAT(read_file(box.folder() / "clforge.lock"), Not(HasSubstr("127.0.0.1")));

  const int requests = server.requests();
  fs::remove(box.folder() / "clforge.lock");
  box.manifest(greeter(keys + "options = ['another build']"));
  EXPECT_THAT(built_by(box.sdk({"install", "greeter", mirror, "--offline"})),
              ElementsAre("greeter"));
  EXPECT_EQ(server.requests(), requests);
}

TEST(Sources, AnArchiveIsDownloadedAndPatched) {
  const SdkBox box;
  box.write("greeter-1/word", "plain\n");
  box.write("fix.patch", "--- a/word\n+++ b/word\n@@ -1 +1 @@\n-plain\n+patched\n");
  const std::string sha256 =
      box.shell("tar czf g.tar.gz greeter-1; sha256sum g.tar.gz | cut -c-64");
  const WebServer server(box.folder());
  const std::string keys = "url = '" + server.url() + "g.tar.gz'\nsha256 = '" + sha256 + "'\n";
  box.manifest(greeter(keys));
  box.sdk_ok({"install", "greeter"});
  EXPECT_EQ(box.greeting(), "plain");

  box.manifest(greeter(keys + "patches = ['fix.patch']"));
  box.sdk_ok({"install", "greeter"});
  EXPECT_EQ(box.greeting(), "patched");
  EXPECT_EQ(server.requests(), 1);
  EXPECT_THAT(box.sdk({"update", "--source", "greeter=" + server.url() + "no.tar.gz"}).errors,
              AllOf(HasSubstr("cannot download"), HasSubstr("404")));
}

TEST(Sources, AFolderIsRebuiltWhenItsContentChangesAndIsNeverWrittenTo) {
  const SdkBox box;
  box.write("src/word", "one");
  box.manifest(greeter("path = 'src'\nbefore = 'touch litter'"));
  box.sdk_ok({"install", "greeter"});
  EXPECT_FALSE(fs::exists(box.folder() / "src/litter"));

  box.write("src/word", "one");
  EXPECT_THAT(built_by(box.sdk({"install", "greeter"})), IsEmpty());
  box.shell("touch -r src/word time; printf two > src/word; touch -r time src/word");
  box.sdk_ok({"install", "greeter"});
  EXPECT_EQ(box.greeting(), "two");
}

TEST(Sources, AnOverrideIsRememberedUntilItIsTakenBack) {
  const SdkBox box;
  box.write("src/word", "recipe");
  box.commit("my #fork", "fork");
  box.manifest(greeter("path = 'src'"));
  box.shell("cd src; clforge sdk install greeter --source 'greeter=../my #fork'");
  box.commit("my #fork", "newer");
  box.sdk_ok({"install", "greeter"});
  box.sdk_ok({"install", "greeter", "--source", "greeter=my #fork"});
  EXPECT_EQ(box.greeting(), "fork");
  box.sdk_ok({"update"});
  EXPECT_EQ(box.greeting(), "newer");
  EXPECT_THAT(read_file(box.folder() / "clforge.lock"), Not(HasSubstr(box.home())));
  box.sdk_ok({"update", "--source", "greeter="});
  EXPECT_EQ(box.greeting(), "recipe");
}

} // namespace
} // namespace clforge::test
