#pragma once

// The files that a program's kernels may have been read or compiled from: those below the working
// folder, the executable's or script's folder, and the project that holds either.

#include <string>
#include <vector>

namespace clforge::device::jit {

struct NearbyFile {
  std::string path; // Absolute.
  std::string text; // Through `clean_text`.
};

// Both are read once, within limits of number and size. The nearest come first, but the copies that
// a build tree holds come last. Thread-safe.
const std::vector<NearbyFile>& nearby_kernel_files();
// Headers and host code, which may hold a kernel as a string.
const std::vector<NearbyFile>& nearby_host_files();

} // namespace clforge::device::jit
