#include "device/jit/sources/nearby_files.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "device/report/sources.hpp"

#include <clforge/error.hpp>

#include <algorithm>
#include <deque>
#include <set>

namespace clforge::device::jit {
namespace {

constexpr int max_levels_up = 3;
constexpr std::size_t max_entries_per_root = 3000;
constexpr std::size_t max_entries = 9000;
constexpr std::size_t max_file_size = 2 << 20;
constexpr std::size_t max_total_size = 16 << 20;

bool exists_in(const fs::path& folder, const char* name) {
  std::error_code ignored;
  return fs::exists(folder / name, ignored);
}

std::vector<fs::path> starting_points() {
  std::error_code ignored;
  std::vector<fs::path> folders = {fs::current_path(ignored)};
  if (const fs::path own = executable_path().parent_path(); own != "/usr/bin")
    folders.push_back(own);
  if (!is_file("/proc/self/cmdline"))
    return folders;
  const std::string command = read_file_start("/proc/self/cmdline", 4096);
  if (const auto arguments = split(command, '\0'); arguments.size() > 1 && is_file(arguments[1]))
    folders.push_back(fs::canonical(arguments[1], ignored).parent_path());
  return folders;
}

// Level by level up from each starting point, as far as its project goes.
std::vector<fs::path> roots() {
  std::vector<fs::path> all = starting_points();
  std::erase_if(all, [](const fs::path& folder) { return !folder.has_relative_path(); });
  std::size_t first = 0;
  for (int level = 0; level < max_levels_up; ++level)
    for (const std::size_t end = all.size(); first < end; ++first)
      if (const fs::path parent = all[first].parent_path();
          parent.parent_path().has_relative_path() && !exists_in(all[first], ".git") &&
          !exists_in(all[first], "clforge.toml"))
        all.push_back(parent);
  return all;
}

class Walk {
public:
  std::vector<fs::path> files() && {
    // Libraries keep copies of their programs there.
    visited_.insert(report::copies_folder().parent_path().parent_path());
    for (const fs::path& root : roots())
      walk(root, std::min(max_entries, seen_ + max_entries_per_root));
    std::vector<fs::path> originals;
    std::vector<fs::path> copies;
    for (const fs::path& file : files_) {
      const auto holds_it = [&](const std::string& build) {
        return file.native().starts_with(build);
      };
      (std::any_of(builds_.begin(), builds_.end(), holds_it) ? copies : originals).push_back(file);
    }
    originals.insert(originals.end(), copies.begin(), copies.end());
    return originals;
  }

private:
  void walk(const fs::path& root, std::size_t limit) {
    for (std::deque<fs::path> folders = {root}; !folders.empty() && seen_ < limit;
         folders.pop_front()) {
      if (!visited_.insert(folders.front()).second)
        continue;
      std::error_code failure;
      std::vector<fs::directory_entry> entries;
      for (fs::directory_iterator at(folders.front(), failure), end; at != end && seen_++ < limit;
           at.increment(failure))
        entries.push_back(*at);
      std::sort(entries.begin(), entries.end());
      for (const fs::directory_entry& entry : entries) {
        const std::string name = entry.path().filename();
        if (name == "CMakeCache.txt" || name == "build.ninja")
          builds_.insert(folders.front() / "");
        if (name.starts_with('.') || name == "CMakeFiles" || name == "node_modules")
          continue;
        if (entry.is_regular_file(failure))
          files_.push_back(entry);
        else if (!entry.is_symlink(failure) && entry.is_directory(failure))
          folders.push_back(entry);
      }
    }
  }

  std::size_t seen_ = 0;
  std::set<std::string> visited_;
  std::set<std::string> builds_;
  std::vector<fs::path> files_;
};

std::vector<NearbyFile> read_nearby(const std::set<std::string>& extensions) {
  static const std::vector<fs::path> paths = Walk().files();
  std::vector<NearbyFile> files;
  std::size_t total = 0;
  for (const fs::path& path : paths) {
    if (total > max_total_size || !extensions.contains(lower(path.extension().native())))
      continue;
    try {
      files.push_back({path, clean_text(read_file(path, max_file_size), path.native())});
      total += files.back().text.size();
    } catch (const Error&) {
      continue; // Unreadable, too large or no text, so it is not the one.
    }
  }
  return files;
}

} // namespace

const std::vector<NearbyFile>& nearby_kernel_files() {
  static const auto files = read_nearby({".cl", ".clc", ".clcpp", ".clh", ".ocl", ".opencl"});
  return files;
}

const std::vector<NearbyFile>& nearby_host_files() {
  static const auto files = read_nearby(
      {".c", ".cc", ".cpp", ".cxx", ".go", ".h", ".hpp", ".inc", ".java", ".jl", ".py", ".rs"});
  return files;
}

} // namespace clforge::device::jit
