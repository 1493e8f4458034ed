#pragma once

// The OpenCL library and headers that a target itself has.

#include "target/elf.hpp"
#include "target/environment.hpp"

namespace clforge {

// The ABI of the programs of an environment that has reached its target.
Abi abi_of(const Environment& environment);

// Where a target's dynamic linker finds libraries of that ABI by itself.
std::vector<fs::path> system_library_folders(const Environment& environment);

// The OpenCL library of that ABI that the target has: one on LD_LIBRARY_PATH, the system's loader,
// or a vendor's on Android. Empty if there is none.
fs::path usual_library(const Environment& environment);

// Makes `folder` hold the files that `target_headers` and `target_library` name, fetching those
// that changed. The environment then builds against the copies.
void pull(Environment& environment, const fs::path& folder);

// Makes it build against what `pull` left in `folder`. False if something is missing there.
bool use_pulled(Environment& environment, const fs::path& folder);

} // namespace clforge
