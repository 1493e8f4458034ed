#include "harness/sandbox.hpp"
#include "testing/kernel/comparison.hpp"
#include "testing/parse.hpp"

namespace clforge::test {
namespace {

using runner::Comparison;

// The report on `actual` against `expected`, both of one type; empty if it passes.
std::string verdict(const std::string& type, const std::string& actual,
                    const std::string& expected) {
  const auto launch = launch_of("arg_in: 0 buffer " + type + " " + actual + "\narg_out: 0 buffer " +
                                type + " " + expected);
  std::string bytes;
  launch.arguments[0].values.read(0, launch.arguments[0].values.size(), bytes);
  Comparison comparison(launch.arguments[1], false);
  comparison.compare(0, bytes);
  return comparison.passed() ? "" : comparison.report();
}

TEST(Comparison, UlpsAreCountedAtTheExpectedValue) {
  EXPECT_EQ(verdict("float", "0x1.000004p0", "1 tolerance 2 ulp"), "");
  EXPECT_THAT(verdict("float", "0x1.000006p0", "1 tolerance 2 ulp"), HasSubstr("(3 ulp)"));
  EXPECT_EQ(verdict("double", "0x1p-1074", "0 tolerance 1 ulp"), "");
  EXPECT_THAT(verdict("half", "0x1.008p0", "1 tolerance 1 ulp"), HasSubstr("(2 ulp)"));
}

TEST(Comparison, AbsoluteAndRelativeTolerancesMeanWhatTheySay) {
  EXPECT_EQ(verdict("float", "0.2", "0.3 tolerance 0.1"), "");
  EXPECT_THAT(verdict("float", "0.19", "0.3 tolerance 0.1"), HasSubstr("by more than 0.1"));
  EXPECT_EQ(verdict("double", "1009", "1000 tolerance 0.01 relative"), "");
  EXPECT_NE(verdict("double", "1011", "1000 tolerance 0.01 relative"), "");
}

TEST(Comparison, IntegersDoNotOverflow) {
  EXPECT_NE(verdict("long", "-9223372036854775808", "9223372036854775807 tolerance 1"), "");
  EXPECT_NE(verdict("ulong", "18446744073709551614", "18446744073709551615"), "");
  EXPECT_EQ(verdict("char", "-1", "1 tolerance 2"), "");
}

TEST(Comparison, NanAndInfinityMatchOnlyThemselves) {
  EXPECT_EQ(verdict("float", "-nan inf -0", "nan inf 0"), "");
  EXPECT_THAT(verdict("float", "nan", "1 tolerance 1e30"), HasSubstr("one is NaN"));
  EXPECT_THAT(verdict("float", "1", "nan tolerance 4 ulp"), HasSubstr("one is NaN"));
  EXPECT_NE(verdict("float", "3e38", "inf tolerance 4 ulp"), "");
  EXPECT_NE(verdict("float", "-inf", "inf"), "");
}

TEST(Comparison, PiglitsHugeToleranceAcceptsAnything) {
  EXPECT_EQ(verdict("float", "nan", "1 tolerance 16777216 ulp"), "");
}

TEST(Comparison, TheFillNeverPassesEvenWhereItsUsualPatternIsExpected) {
  const auto launch = launch_of("arg_out: 0 buffer uchar[256] range 0 tolerance 9");
  Comparison comparison(launch.arguments[0], true);
  std::string fill;
  comparison.fill(0, 256, fill);
  comparison.compare(0, fill);
  EXPECT_THAT(comparison.report(), HasSubstr("256 were never written"));
}

} // namespace
} // namespace clforge::test
