#include "device/report/sources.hpp"

#include "base/text.hpp"
#include "base/user_folders.hpp"
#include "device/report/report.hpp"

#include <map>
#include <mutex>
#include <utility>

namespace clforge::device::report {
namespace {

struct Known {
  std::vector<std::string> lines;
  bool needs_saving = false;
};

struct Sources {
  std::mutex mutex;
  std::map<std::string, Known> files;
};

Sources& sources() {
  static Sources instance;
  return instance;
}

// An application's kernels may be secret, so only its user can read the copy.
void save_if_needed(const fs::path& file, Known& known) {
  if (!std::exchange(known.needs_saving, false))
    return;
  try {
    fs::create_directories(file.parent_path());
    write_file(file, join(known.lines, "\n"), Access::owner);
  } catch (const std::exception&) {
    return; // Findings still have their excerpts.
  }
}

} // namespace

const fs::path& copies_folder() {
  static const fs::path folder = [] {
    try {
      return cache_folder() / "sources";
    } catch (const Error&) {
      return fs::path();
    }
  }();
  return folder;
}

void remember_source(const std::string& file, std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const std::lock_guard lock(sources().mutex);
  Known& known = sources().files[file];
  known.lines.resize(std::max(known.lines.size(), lines.size()));
  for (std::size_t i = 0; i < lines.size(); ++i)
    if (!lines[i].empty())
      known.lines[i] = lines[i];
  known.needs_saving = !copies_folder().empty() && is_within(file, copies_folder());
  if (is_debugging())
    save_if_needed(file, known);
}

void add_excerpt(Location& location) {
  const std::lock_guard lock(sources().mutex);
  const auto found = sources().files.find(location.file);
  if (found == sources().files.end())
    return;
  Known& known = found->second;
  save_if_needed(location.file, known);
  if (location.source_line.empty() && location.line >= 1 && location.line <= known.lines.size())
    location.source_line = known.lines[location.line - 1];
}

} // namespace clforge::device::report
