#pragma once

#include "base/files.hpp"

#include <vector>

namespace clforge::runner {

// The files that a Make rule names, as compilers write it: its target with the colon, and then its
// prerequisites.
std::vector<fs::path> files_in_depfile(std::string_view rule);

} // namespace clforge::runner
