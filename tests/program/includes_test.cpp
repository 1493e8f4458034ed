#include "base/text.hpp"
#include "harness/sandbox.hpp"
#include "program/includes.hpp"

#include <fmt/core.h>
#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

std::optional<InlinedSource> inlined(const fs::path& file) {
  return inline_includes({read_source(file)}, {});
}

// The tokens that the system's C preprocessor makes of a file, or nothing if it refuses it.
std::optional<std::vector<std::string>> preprocessed(const Sandbox& box, const std::string& file) {
  const RunResult result = box.run({"cc", "-E", "-P", "-x", "c", "-fmax-errors=1", file});
  return result.ok() ? std::optional(words(result.output)) : std::nullopt;
}

constexpr int header_count = 5;

// A file includes only later ones, unless it has a guard, so that the preprocessor ends.
std::string random_lines(int file, bool is_guarded, int depth) {
  std::string text;
  for (int count = *rc::gen::resize(100, rc::gen::inRange(1, 5)); count > 0; --count) {
    const auto pick = [](int low, int high) {
      return *rc::gen::resize(100, rc::gen::inRange(low, high));
    };
    const int other = pick(is_guarded ? 1 : file + 1, header_count + 2);
    const std::string header = fmt::format("\"h{}.h\"", std::min(other, header_count + 1));
    const int macro = pick(1, header_count + 1);
    switch (pick(0, depth < 2 ? 12 : 9)) {
    case 0:
      text += "#include " + header + " // \\\n continued\n";
      break;
    case 1:
      text += "/* a\n */ %: /* b\n */ inc\\\nlude " + header + "\n";
      break;
    case 2:
    case 3:
      text += "#include " + header + "\n";
      break;
    case 4:
      text += "/*\n#include \"gone.h\"\n*/ \"/*\" '\"' // /*\n";
      break;
    case 5:
      text += fmt::format("#define M{}\n", macro);
      break;
    case 6:
      text += fmt::format("#if 0\ndon't /*\n#include <gone.h>\n#endif\n#undef M{}\n", macro);
      break;
    case 7:
    case 8:
      break;
    default:
      text += fmt::format("#ifdef M{}\n", macro) + random_lines(file, is_guarded, depth + 1);
      text += "#else\n" + random_lines(file, is_guarded, depth + 1) + "#endif\n";
    }
    text += "__FILE__ __LINE__\n";
  }
  return text;
}

RC_GTEST_PROP(Includes, InlinedTextMeansWhatTheFilesMeanToARealPreprocessor, ()) {
  const Sandbox box;
  box.write(fmt::format("h{}.h", header_count + 1), "last");
  for (int file = 1; file <= header_count; ++file) {
    const int guard = *rc::gen::resize(100, rc::gen::inRange(0, 3));
    const std::string body = fmt::format("h{}\n", file) + random_lines(file, guard > 0, 0);
    box.write(fmt::format("h{}.h", file),
              guard == 0   ? body
              : guard == 1 ? "#pragma once\n" + body
                           : fmt::format("#ifndef G{0}\n#define G{0}\n{1}#endif", file, body));
  }
  const fs::path main = box.write("main.cl", random_lines(0, false, 0));
  const auto result = inlined(main);
  RC_PRE(result.has_value());
  box.write("elsewhere/inlined.c", result->text);
  // A guess that the text itself reports as wrong is allowed; the loader then uses the real files.
  const auto tokens = preprocessed(box, "elsewhere/inlined.c");
  RC_PRE(tokens || !result->has_doubts);
  RC_ASSERT(tokens == preprocessed(box, main));
}

TEST(Includes, GuardedHeadersTakeLinearSpace) {
  const Sandbox box;
  for (int i = 0; i < 60; ++i)
    box.write(
        fmt::format("{}.h", i),
        fmt::format("#ifndef G{0}\n#define G{0}\n#include \"{1}.h\"\n#include \"{1}.h\"\n#endif\n",
                    i, (i + 1) % 60));
  const auto result = inlined(box.folder() / "0.h");
  ASSERT_TRUE(result);
  EXPECT_LT(result->text.size(), 60U * 1000);
}

TEST(Includes, WhatCannotBeInlinedIsSaidSo) {
  const Sandbox box;
  for (const char* header : {"#include \"a.h\"", "#if __has_include(\"b.h\")\n#endif", "#if 1",
                             "#endif", "/* open", "_Pragma(\"once\")", "#include_next <a.h>"}) {
    box.write("a.h", header);
    EXPECT_FALSE(inlined(box.write("main.cl", "#include \"a.h\"\n"))) << header;
  }
  EXPECT_TRUE(inlined(box.write("main.cl", "#include NAME\n"))->has_computed_include);
  EXPECT_TRUE(inlined(box.write("main.cl", "__TIME__"))->uses_clock);
}

} // namespace
} // namespace clforge::test
