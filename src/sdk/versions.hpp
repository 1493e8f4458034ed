#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clforge::sdk {

// The numbers of a version, which compare as versions do.
using Version = std::vector<std::uint64_t>;

// The first dotted number in `text`: {3, 25, 1} for "cmake version 3.25.1". Empty if there is none.
Version first_version(std::string_view text);

// The newest of `tags` that fits `pattern`, in which `#` stands for a number. It is `current` if
// none fits, or if that fits and none is newer.
std::string newest_tag(const std::vector<std::string>& tags, std::string_view pattern,
                       const std::string& current);

} // namespace clforge::sdk
