#include "support/cache_usage.hpp"

#include "base/user_folders.hpp"

#include <algorithm>

namespace clforge {

// Other processes add and remove entries meanwhile, so a file that is gone is no error.
std::vector<CacheUsage> cache_usage() {
  std::vector<CacheUsage> parts;
  std::error_code ignored;
  for (const auto& part : fs::directory_iterator(cache_folder(), ignored)) {
    CacheUsage& usage = parts.emplace_back(CacheUsage{part.path()});
    for (fs::recursive_directory_iterator at(part, ignored), end; at != end;
         at.increment(ignored)) {
      std::error_code not_a_file;
      if (const auto size = at->file_size(not_a_file); !not_a_file) {
        ++usage.files;
        usage.bytes += size;
      }
    }
  }
  std::sort(parts.begin(), parts.end(),
            [](const CacheUsage& a, const CacheUsage& b) { return a.folder < b.folder; });
  return parts;
}

CacheUsage clear_caches() {
  CacheUsage total = {cache_folder()};
  for (const CacheUsage& part : cache_usage()) {
    fs::remove_all(part.folder);
    total.files += part.files;
    total.bytes += part.bytes;
  }
  return total;
}

} // namespace clforge
