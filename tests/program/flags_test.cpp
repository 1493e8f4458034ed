#include "harness/sandbox.hpp"
#include "program/build_flags.hpp"

#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

TEST(Flags, AreSplitAsPeopleWriteThem) {
  EXPECT_THAT(split_build_options({"-D A -DB=1  -w", "-I", "a \"b\" -c"}),
              ElementsAre("-DA", "-DB=1", "-w", "-Ia \"b\" -c"));
  EXPECT_THAT(split_build_options({"-I \"my -folder\" -Imy other - folder -w"}),
              ElementsAre("-Imy -folder", "-Imy other - folder", "-w"));
  EXPECT_THAT(split_build_options({"-DT=unsigned int", R"(-DS=\"a\")"}),
              ElementsAre("-DT=unsigned int", "-DS=\"a\""));
}

TEST(Flags, AnEmptyValueDoesNotSwallowTheNextOption) {
  EXPECT_THAT(split_build_options({R"(-I "" -DA)"}), ElementsAre("-I.", "-DA"));
  EXPECT_THAT(error_of([] { split_build_options({R"(-D "" -w)"}); }), HasSubstr("has no value"));
  EXPECT_THAT(BuildFlags::from_words({"-I"}).include_folders, ElementsAre(fs::absolute(".")));
}

TEST(Flags, MistakesAreNamed) {
  EXPECT_THAT(error_of([] { split_build_options({"-I \"open"}); }), HasSubstr("not closed"));
  EXPECT_THAT(error_of([] { split_build_options({"-w -I"}); }), HasSubstr("`-I` has no value"));
}

TEST(Flags, TheDriverSeesNothingThatNeedsQuoting) {
  const BuildFlags flags = BuildFlags::parse({"-I/a b -DN=1 -DT=unsigned int -w"});
  EXPECT_EQ(flags.for_driver, "-DN=1 -w");
  EXPECT_THAT(flags.definitions, HasSubstr("#define T unsigned int\n"));
  EXPECT_THAT(flags.include_folders, ElementsAre("/a b"));
}

RC_GTEST_PROP(Flags, AnyFolderOrDefinitionSurvivesBeingPassedOn, (const std::string& text)) {
  const std::vector<std::string> words = {"-Ix" + text, "-w" + text, "-Dx" + text};
  RC_ASSERT(split_build_options(as_given_options(words)) == words);
}

} // namespace
} // namespace clforge::test
