#pragma once

#include <cstdint>
#include <string>

namespace clforge {

// The number in up to 8 bytes, the lowest first.
inline std::uint64_t from_little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = bytes.size(); i-- > 0;)
    number = number << 8 | static_cast<unsigned char>(bytes[i]);
  return number;
}

inline std::string to_little_endian(std::uint64_t number, std::size_t size) {
  std::string bytes;
  for (; bytes.size() < size; number >>= 8)
    bytes += static_cast<char>(number);
  return bytes;
}

} // namespace clforge
