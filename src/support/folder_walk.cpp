#include "support/folder_walk.hpp"

#include "base/text.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <algorithm>

namespace clforge {

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> entries(fs::directory_iterator(folder, ignored), {});
  std::sort(entries.begin(), entries.end());
  return entries;
}

void FolderWalk::visit(const fs::path& folder, const std::function<void(const fs::path&)>& take) {
  if (!visited_.insert(fs::canonical(folder)).second)
    return;
  std::error_code failure;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, failure), {});
  if (failure)
    throw Error("cannot look into " + in_quotes(display_path(folder))).because(failure.message());
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    const fs::path& path = entry.path();
    if (path.filename().native().starts_with('.'))
      continue;
    if (!entry.is_directory(failure)) {
      if (!entry.is_other(failure))
        take(path);
    } else if (!is_file(path / "CMakeCache.txt") && !is_file(path / "CACHEDIR.TAG")) {
      visit(path, take);
    }
  }
}

} // namespace clforge
