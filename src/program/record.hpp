#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clforge {

// The container of bundles and cache entries:
//
//   8 bytes    which kind of file it is
//   8 bytes    its format version
//   fields     each a length of 8 bytes and that many bytes
//   32 bytes   the XXH3-128 of all before it, in hexadecimal
//
// Numbers are little-endian.
struct Record {
  std::uint64_t version = 0;
  std::vector<std::string_view> fields;
};

// The largest bundle, SPIR-V module or driver binary that is read.
inline constexpr std::size_t max_binary_size = std::size_t{1} << 30;

std::string encode_record(std::string_view magic, const Record& record);

// Empty if `bytes` is of another kind, cut short or changed. The fields point into `bytes`.
std::optional<Record> decode_record(std::string_view magic, std::string_view bytes);

} // namespace clforge
