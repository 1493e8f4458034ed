#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clforge::protocol {

// A message to or from a target that is a list of byte strings, such as words and file names.
using Fields = std::vector<std::string>;

// With a checksum.
std::string pack(const Fields& fields);
// Throws unless `bytes` is whole and holds `at_least` fields.
Fields unpack(std::string_view bytes, std::size_t at_least);
// Throws unless the field is a decimal number.
std::uint64_t number_in(std::string_view field);

} // namespace clforge::protocol
