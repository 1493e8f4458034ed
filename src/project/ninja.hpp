#pragma once

#include "base/files.hpp"

#include <set>
#include <vector>

namespace clforge {

struct NinjaOptions {
  std::vector<std::string> words; // Targets, or a tool.
  unsigned jobs = 0;
  bool verbose = false;
};

// Runs Ninja in a build folder, and says whether it succeeded. Its progress takes one line of the
// terminal, and only what the compilers say stays on standard error.
bool run_ninja(const fs::path& folder, const NinjaOptions& options);

// The files that the compilers read when they made what the folder now holds.
std::set<fs::path> included_files(const fs::path& folder);

} // namespace clforge
