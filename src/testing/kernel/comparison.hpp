#pragma once

#include "testing/launch.hpp"

namespace clforge::runner {

// Judges one output against what is expected of it, a piece at a time.
//
// A NaN equals only a NaN and an infinity only itself, whatever the tolerance; zeros of either sign
// are equal. One ulp is the gap from the expected value to the next one away from zero. As in
// piglit, a tolerance of 2^24 ulp for `float` (2^11 for `half`, 2^53 for `double`) accepts
// anything.
class Comparison {
public:
  // `is_prefilled` says that the output starts as `fill` makes it, not as an input.
  Comparison(const LaunchArgument& expected, bool is_prefilled)
      : expected_(expected), is_prefilled_(is_prefilled) {}

  // A piece in which no value would pass, so that one that the kernel never writes cannot.
  void fill(std::uint64_t offset, std::size_t size, std::string& out) const;
  void compare(std::uint64_t offset, std::string_view actual);

  bool passed() const { return differing_ == 0; }
  // How many differ, and a table of the first few.
  std::string report() const;

private:
  template <class T>
  void compare_as(std::uint64_t offset, std::string_view actual);
  std::string position_text(std::uint64_t stored_index) const;

  const LaunchArgument& expected_;
  bool is_prefilled_;
  std::string piece_;
  std::uint64_t differing_ = 0;
  std::uint64_t unwritten_ = 0;
  std::vector<std::vector<std::string>> rows_;
};

} // namespace clforge::runner
