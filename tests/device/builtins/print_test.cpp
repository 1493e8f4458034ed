#include "device/builtins/print.hpp"
#include "harness/sandbox.hpp"

#include <rapidcheck/gtest.h>

namespace clforge::test {
namespace {

using device::builtins::PrintArgument;
using Kind = PrintArgument::Kind;

struct Call {
  template <typename T>
  Call& with(std::initializer_list<T> lanes) {
    const Kind kind = std::is_pointer_v<T>    ? Kind::pointer
                      : std::is_integral_v<T> ? Kind::integer
                                              : Kind::real;
    arguments.push_back({kind, sizeof(T), static_cast<std::uint8_t>(lanes.size())});
    for (const std::byte byte : std::as_bytes(std::span(lanes)))
      values.push_back(byte);
    return *this;
  }

  // Ends in "!" if the call failed.
  std::string print(std::string_view format) const {
    std::string out;
    return device::builtins::print(out, format, arguments, values.data()) ? out : out + "!";
  }

  std::vector<PrintArgument> arguments;
  std::vector<std::byte> values;
};

TEST(Print, SeparatesTheLanesOfAVector) {
  EXPECT_EQ(Call().with({1.F, 2.F, 3.F, 4.F}).print("%2.2v4hlf"), "1.00,2.00,3.00,4.00");
  EXPECT_EQ(Call().with<std::uint8_t>({0xfa, 0xfb}).print("%#v2hhx"), "0xfa,0xfb");
  EXPECT_EQ(Call().with<short>({-1, 2, -3}).with({7}).print("%v3hd %d"), "-1,2,-3 7");
}

TEST(Print, CutsAnIntegerToItsLength) {
  EXPECT_EQ(Call().with({-1}).with({0x1ff}).with({-1L}).print("%hu %hhd %lx"),
            "65535 -1 ffffffffffffffff");
}

TEST(Print, TakesTextAndCharacters) {
  EXPECT_EQ(Call().with({"abc"}).with({65}).with<const char*>({nullptr}).print("%-4.2s|%c%% %s"),
            "ab  |A% (null)");
}

TEST(Print, ShowsAConversionThatFitsNoArgumentAndGoesOn) {
  EXPECT_EQ(Call().with({1}).with({2}).print("%s %d %d"), "%s 2 %d!");
  EXPECT_EQ(Call().with({1.0}).print("%v4f"), "%v4f!");
  EXPECT_EQ(Call().with({"p"}).print("%n"), "%n!");
  EXPECT_EQ(Call().with({1}).print("%99999999999d"), "%99999999999d!");
  EXPECT_EQ(Call().print("100%"), "100%!");
}

std::string text_of(const std::string& alphabet) {
  return *rc::gen::container<std::string>(rc::gen::elementOf(alphabet));
}

RC_GTEST_PROP(Print, AgreesWithCOnScalars, (int integer, double real)) {
  const auto start = [] {
    return "%" + text_of("-+ #0") + std::to_string(*rc::gen::inRange(1, 30)) + "." +
           std::to_string(*rc::gen::inRange(0, 30));
  };
  const std::string format = start() + *rc::gen::elementOf(std::string("diouxX")) + " " + start() +
                             *rc::gen::elementOf(std::string("fFeEgGaA"));
  std::array<char, 512> expected;
  std::snprintf(expected.data(), expected.size(), format.c_str(), integer, real);
  RC_ASSERT(Call().with({integer}).with({real}).print(format) == expected.data());
}

RC_GTEST_PROP(Print, KeepsTheTextAroundAnyFormat, ()) {
  const std::string format = "<" + text_of("%%%-0129.vhlsdfn*") + "  >";
  const std::string out = Call().with({1}).with({2.F, 3.F}).with({"text"}).print(format);
  RC_ASSERT(out.starts_with("<") && (out.ends_with(">") || out.ends_with(">!")));
}

} // namespace
} // namespace clforge::test
