#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace clforge::device::builtins {

// A launch's output is held until it ends. Past about this much, the rest is dropped.
inline constexpr std::size_t max_printed_size = std::size_t{64} << 20;

// The type of one argument of `printf`, as the compiler saw it.
struct PrintArgument {
  enum class Kind : std::uint8_t { integer, real, pointer, other };

  Kind kind;
  std::uint8_t lane_size;
  std::uint8_t lanes;

  std::size_t size() const { return std::size_t{lane_size} * lanes; }
};

// OpenCL C's `printf`. `values` holds the arguments one after another, without padding. It reads
// them by their real types, so a wrong format reads no stray memory: a conversion that is malformed
// or fits no argument is printed as it was written, and the result is false.
bool print(std::string& out, std::string_view format, std::span<const PrintArgument> arguments,
           const std::byte* values);

} // namespace clforge::device::builtins
