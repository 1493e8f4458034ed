#include "harness/sandbox.hpp"
#include "sdk/lock_file.hpp"
#include "sdk/report.hpp"
#include "sdk/versions.hpp"

#include <rapidcheck.h>

namespace clforge::test {
namespace {

using sdk::Source;

rc::Gen<std::string> text_of(const std::string& alphabet) {
  return rc::gen::container<std::string>(rc::gen::elementOf(alphabet));
}

std::string recipe_error(const std::string& tables) {
  return error_of([&] { sdk::Recipes(TomlTable::parse(tables, "clforge.toml")).closure({"a"}); });
}

TEST(Parsers, ASourcesKindAndSelectorAreToldFromItsText) {
  const auto canonical = [](const std::string& text) { return Source::parse(text, "/").text(); };
  const std::string commit(40, 'a');
  EXPECT_EQ(canonical("git@host:group/x.git#dev"), "git+git@host:group/x.git#ref=dev");
  EXPECT_EQ(canonical("https://host/x#" + commit), "git+https://host/x#commit=" + commit);
  EXPECT_EQ(canonical("https://host/x.TAR.gz?v=1"), "archive+https://host/x.TAR.gz?v=1");
  EXPECT_EQ(canonical("file:///%75sr"), "path+file:///%75sr");
  EXPECT_THAT(error_of([&] { canonical("https://me:secret@host/x"); }),
              AllOf(HasSubstr("holds a password"), Not(HasSubstr("secret"))));
  EXPECT_THAT(error_of([&] { canonical("no/such/folder"); }), HasSubstr("does not exist"));
}

TEST(Parsers, ALockFileReadsBackAsItWasWritten) {
  const Sandbox box;
  EXPECT_TRUE(rc::check([&] {
    sdk::Lockfile lock;
    lock.requested["env-a"] = {"x", "y"};
    Source& source = lock.overrides["x"];
    source.location = "/" + *text_of("ab #=+'\"\\\n\t[]");
    if (*rc::gen::arbitrary<bool>())
      source = {source.kind, source.location, "branch", "b" + *text_of("ab/=+'\"")};
    lock.pins["x"] = {source.text(), std::string(40, 'f'), *text_of("v1.\"")};
    RC_ASSERT(sdk::Lockfile::read(box.write("clforge.lock", lock.text())) == lock);
  }));
}

TEST(Parsers, AnyTextIsASourceOrAnError) {
  EXPECT_TRUE(rc::check([] {
    const std::string text =
        *rc::gen::element<std::string>("", "git+", "file://", "a://") + *text_of("a4:/#=@%.-? ");
    try {
      const Source source = Source::parse(text, "/none");
      RC_ASSERT(Source::parse(source.text(), "/none") == source);
    } catch (const Error& error) {
      RC_ASSERT(!error.message().empty());
    }
  }));
}

TEST(Parsers, TheNewestTagIsTheGreatestByNumber) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<unsigned, unsigned>>& versions) {
    const auto tag_of = [](auto version) {
      return "v" + std::to_string(version.first) + "." + std::to_string(version.second);
    };
    std::vector<std::string> tags = {"v99999999999.0-rc1", "latest"};
    std::pair<unsigned, unsigned> greatest = {1, 0};
    for (const auto& version : versions) {
      tags.push_back(tag_of(version));
      greatest = std::max(greatest, version);
    }
    RC_ASSERT(sdk::newest_tag(tags, "v#.#", "v1.0") == tag_of(greatest));
  }));
}

TEST(Parsers, ProgressIsTheLastMarkOfALog) {
  EXPECT_EQ(sdk::progress_mark("$ x\n[1/9] a\n[2/9] b\nnote"), "[2/9]");
  EXPECT_EQ(sdk::progress_mark("$ x\n[ 40%] a"), "[ 40%]");
  EXPECT_EQ(sdk::progress_mark("$ x\n[2/"), "");
  EXPECT_EQ(sdk::progress_mark(""), "");
}

TEST(Parsers, AFaultyRecipeIsExplained) {
  EXPECT_THAT(recipe_error("[a]\nneeds = []"), HasSubstr("`a` has no source"));
  EXPECT_THAT(recipe_error("[a]\nurl = 'a.tar'"), HasSubstr(":2: an archive needs its `sha256`"));
  EXPECT_THAT(recipe_error("[a]\ngit = 'a'\npath = 'a'"), HasSubstr("not both"));
  EXPECT_THAT(recipe_error("[a]\ngit = 'a'\ncommit = 'abc'"),
              HasSubstr(":3: `abc` is not a whole"));
  EXPECT_THAT(recipe_error("[a]\npath = 'a'\ntag = 'v1'"), HasSubstr("`tag` does not go with"));
  EXPECT_THAT(recipe_error("[a]\npath = 'a'\nsubfolder = '../b'"), HasSubstr("inside the source"));
  EXPECT_THAT(recipe_error("[a]\npath = 'a'\nneeds = 'pocll'"), HasSubstr("did you mean `pocl`?"));
  EXPECT_THAT(recipe_error("['../a']\npath = 'a'"), HasSubstr("cannot name a component"));
  EXPECT_THAT(recipe_error("[a]\npath = 'a'\nneeds = 'b'\n[b]\npath = 'b'\nneeds = 'a'"),
              HasSubstr("a -> b -> a"));
}

} // namespace
} // namespace clforge::test
