#pragma once

#include <string>
#include <string_view>

namespace clforge {

// Some drivers ignore `#line`, and give places in the text that they were handed under a name of
// their own, such as `<kernel>:40:`. This puts the user's file and line for each such place, by
// following the `#line` marks of `text`.
std::string restore_lines(std::string_view log, std::string_view text);

} // namespace clforge
