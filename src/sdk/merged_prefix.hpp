#pragma once

#include "sdk/store.hpp"
#include "target/environment.hpp"

// Many components as one prefix, and the settings that put it before the system's.
namespace clforge::sdk {

// Makes `folder` show what the prefixes hold, with links; of two files of one name, the earlier.
// A folder that only one has is a single link, so the cost does not grow with a component's size.
void merge_prefixes(const std::vector<fs::path>& prefixes, const fs::path& folder);

// The CMake toolchain file for a merged prefix. It chooses compilers only if given a `toolchain`.
std::string toolchain_file_text(const fs::path& prefix, const Toolchain* toolchain);

// This process's search paths with the prefix first, and with no other SDK on them. The programs
// and libraries of a cross-built SDK are left off those that this machine runs from.
Variables prefix_variables(const Store& store, const fs::path& prefix, bool is_cross_built);

} // namespace clforge::sdk
