#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clforge {

// The hint for a name that is not among `known`: "did you mean `x`?" if one is close, and
// otherwise a list of them.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

} // namespace clforge
