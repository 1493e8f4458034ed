#include "base/hash.hpp"
#include "base/text.hpp"
#include "harness/sandbox.hpp"

namespace clforge::test {
namespace {

TEST(Text, CleaningDropsTheMarkAndUnifiesLineEnds) {
  EXPECT_EQ(clean_text("\xEF\xBB\xBFone\r\ntwo\rthree\n", "f"), "one\ntwo\nthree\n");
}

TEST(Text, Utf16AndBinaryAreNamedAsTheCause) {
  EXPECT_THAT(error_of([] { clean_text({"\xFF\xFEk\0", 4}, "f"); }), HasSubstr("saved as UTF-16"));
  EXPECT_THAT(error_of([] { clean_text({"a\0b", 3}, "f"); }), HasSubstr("NUL bytes"));
}

TEST(Text, SplitKeepsEmptyPiecesAndWordsDoesNot) {
  EXPECT_THAT(split(":a::b", ':'), ElementsAre("", "a", "", "b"));
  EXPECT_THAT(words(" a\t\nb "), ElementsAre("a", "b"));
}

TEST(Text, SizesUseTheLargestUnitThatFits) {
  EXPECT_EQ(size_text(1023), "1023 B");
  EXPECT_EQ(size_text(32768), "32 KiB");
  EXPECT_EQ(size_text(3ULL << 29), "1.5 GiB");
}

TEST(Hash, FieldBoundariesChangeTheKey) {
  EXPECT_NE(KeyBuilder().add("ab").add("c").key(), KeyBuilder().add("a").add("bc").key());
}

} // namespace
} // namespace clforge::test
