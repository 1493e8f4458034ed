#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clforge::runner {

// The head of a file that `numpy.save` wrote, in format 1.0, 2.0 or 3.0.
struct NpyHeader {
  std::string code;    // The type, as `ElementType::numpy_code` gives it.
  std::uint64_t count; // Of scalars.
  std::size_t data_offset;
};

// A header may be no longer than this.
inline constexpr std::size_t max_npy_header_size = 65536;

bool is_npy(std::string_view start);

// Throws, with the cause alone, unless the array is a plain little-endian one in C order.
NpyHeader parse_npy_header(std::string_view start);

} // namespace clforge::runner
