// Include expansion. Form feeds part the input into a source and the headers `a`, `b` and `c`.
// tests/program/includes_test.cpp compares the result with a real preprocessor's.

#include "program/includes.hpp"

#include "program/directives.hpp"
#include "target.hpp"

#include <algorithm>

namespace clforge::fuzz {
namespace {

void check_outline(std::string_view text) {
  std::size_t end = 0;
  for (const Directive& directive : outline_of(text).directives) {
    require(end <= directive.begin && directive.begin < directive.end &&
                directive.end <= text.size(),
            "directives follow each other inside the text");
    require(text[directive.begin] == '#' || text[directive.begin] == '%', "each starts at a `#`");
    end = directive.end;
    require(end == text.size() ||
                directive.next_line == 1 + std::count(text.begin(), text.begin() + end, '\n'),
            "lines are counted");
  }
}

bool check(const std::string& input) {
  const auto text = unless_refused([&] { return clean_text(input, ""); });
  if (!text || may_leave_folder(input))
    return false;
  std::vector<std::string_view> parts = split(*text, '\f');
  parts.resize(4);
  check_outline(parts[0]);
  const fs::path folder = scratch_file("a", parts[1]).parent_path();
  scratch_file("b", parts[2]);
  scratch_file("c", parts[3]);
  const auto inlined =
      inline_includes({{std::string(parts[0]), "main.cl", folder}}, {.include_folders = {folder}});
  if (!inlined)
    return false;
  const Outline outline = outline_of(inlined->text);
  int depth = 0;
  for (const Directive& directive : outline.directives) {
    require(directive.name != "include", "no include is left");
    depth += directive.name == "if" || directive.name == "ifdef" || directive.name == "ifndef";
    depth -= directive.name == "endif";
    require(depth >= 0, "each `#endif` has its `#if`");
  }
  require(depth == 0, "each `#if` has its `#endif`");
  require(!outline.uses_clock || inlined->uses_clock, "a use of the clock is known");
  return true;
}

Seeds seeds() {
  return {"#include \"a\"\n#if X\n#include <b>\n#else\n# include \"b\" // c\n#endif\nint x;\f"
          "#ifndef A\n#define A\n#include \"b\"\n#endif\f#pragma once\n#include \"a\"\n__TIME__",
          "/* a\n*/ %: inc\\\nlude \"c\"\n#line 7 \"x\"\n#include NAME\n'\"' \"/*\"\f\f\f"
          "#if !defined(C)\n#define C 1\n#elif 0\ndon't\n#include \"gone\"\n#endif \\"};
}

const bool added = add_target("includes", {check, seeds});

} // namespace
} // namespace clforge::fuzz
