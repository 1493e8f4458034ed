#pragma once

#include "compiler/inputs.hpp"
#include "project/manifest.hpp"

namespace clforge {

// The kernels that `files` of `[kernels]` names, with whole paths. Throws for an entry that gives
// none.
std::vector<compiler::Input> project_kernels(const Manifest& manifest);

// The JSON of `clforge metadata`, from which the CMake functions learn what the manifest says.
std::string metadata_text(const Manifest& manifest);

} // namespace clforge
