#pragma once

#include <string_view>

namespace clforge {

// Whether `text` is `pattern`, in which `*` stands for any run of characters.
bool matches_pattern(std::string_view text, std::string_view pattern);

} // namespace clforge
