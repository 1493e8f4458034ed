#include "base/text.hpp"
#include "device/jit/sources/origin.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

using device::jit::texts_by_file;

RC_GTEST_PROP(LineMarks, PutEachLineWhereTheySay, ()) {
  const auto skipped = *rc::gen::inRange<std::size_t>(0, 500);
  const auto name = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a \\\"/#1")));
  const std::string quoted = replace_all(replace_all(name, "\\", "\\\\"), "\"", "\\\"");
  const std::string mark = *rc::gen::element("#line ", "# ", "  #  line ");
  auto texts = texts_by_file(
      "first\n" + mark + std::to_string(skipped + 1) + " \"" + quoted + "\"\nsecond", "<source>");
  RC_ASSERT(texts["<source>"] == "first\n");
  RC_ASSERT(texts[name] == std::string(skipped, '\n') + "second\n");
}

TEST(LineMarks, ThatSkipFarInManyFilesTakeLittleMemory) {
  std::string text;
  for (int file = 0; file < 100; ++file)
    text += "#line 999999 \"" + std::to_string(file) + ".cl\"\nint x;\n";
  std::size_t size = 0;
  for (const auto& [file, content] : texts_by_file(text, "<source>"))
    size += content.size();
  EXPECT_GT(size, 999'999U);
  EXPECT_LT(size, 1'100'000U);
}

} // namespace
} // namespace clforge::test
