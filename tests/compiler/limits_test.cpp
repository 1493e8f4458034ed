#include "compiler/findings.hpp"

namespace clforge::test {
namespace {

std::string repeated(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i)
    result += text;
  return result;
}

// The one finding for `text`, which is checked before and beside a file with an ordinary error.
std::string refusal_of(const std::string& text) {
  const Sandbox sandbox;
  sandbox.write("hostile.cl", text);
  sandbox.write("other.cl", "int;;}");
  const auto findings = check(sandbox, {"hostile.cl", "other.cl", "-w", "-j", "1"});
  EXPECT_EQ(findings.size(), 2U) << findings_text(findings);
  EXPECT_EQ(findings.back().location.file, "other.cl");
  return findings.front().message + "\n" + findings.front().cause;
}

TEST(Limits, IncludeCycle) {
  EXPECT_THAT(refusal_of("void f() {}\n#include \"hostile.cl\"\n#include \"hostile.cl\"\n"),
              HasSubstr("include cycle: hostile.cl -> hostile.cl"));
}

TEST(Limits, MacroBombs) {
  const std::string nest = repeated("TWICE(", 60) + "x" + repeated(")", 60);
  EXPECT_THAT(refusal_of("#define TWICE(x) x x\n" + nest), HasSubstr("too large once its macros"));
  EXPECT_THAT(refusal_of("#define PASTE(x) x##x\n#define TWICE(x) PASTE(x)\n" + nest),
              HasSubstr("too large once its macros"));
}

// This one grows in a single step, between two looks of the front end's own limits.
TEST(Limits, Memory) {
#ifndef __SANITIZE_ADDRESS__
  EXPECT_THAT(refusal_of("#define MANY(x)" + repeated(" x", 1000) + "\nMANY(MANY(MANY(y)))"),
              HasSubstr("more memory than the limit of 2 GiB"));
#endif
}

TEST(Limits, DeepNesting) {
  for (const char* level : {"(", "!", "if (x) ", "x ? x : "})
    EXPECT_THAT(refusal_of("void f(int x) {" + repeated(level, 200000) + "x; }"),
                testing::AnyOf(HasSubstr("nested too deeply"), HasSubstr("too long")))
        << level;
  EXPECT_THAT(refusal_of("#if " + repeated("(", 200000)), HasSubstr("nested too deeply"));
  for (const char* link : {"x + ", "x, "})
    EXPECT_THAT(refusal_of("void f(int x) {" + repeated(link, 30000) + "x; }"),
                HasSubstr("expression is too long"));
}

TEST(Limits, FilesThatAreNoText) {
  EXPECT_THAT(refusal_of(std::string("\177ELF\0\0", 6)), HasSubstr("binary data"));
  EXPECT_THAT(refusal_of("#include \"/dev/zero\"\n"), HasSubstr("not a regular file"));
}

TEST(Limits, LeaveLargeRealCodeAlone) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "constant char table[] = {" + repeated("1, ", 200000) +
                            "};\nint f(int x) {" + repeated("if (x) x++; else ", 1000) +
                            "return x" + repeated(" + x", 2000) + "; return 0; }");
  EXPECT_THAT(check(sandbox, {"k.cl"}), IsEmpty());
}

} // namespace
} // namespace clforge::test
