#pragma once

#include "base/files.hpp"

#include <cstdint>
#include <vector>

namespace clforge {

struct CacheUsage {
  fs::path folder;
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
};

// What each folder under `cache_folder()` holds, by name.
std::vector<CacheUsage> cache_usage();

// Removes those folders, and says what they held in all.
CacheUsage clear_caches();

} // namespace clforge
