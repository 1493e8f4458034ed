#include "sdk/garbage.hpp"

#include "sdk/installed.hpp"
#include "support/folder_walk.hpp"

namespace clforge::sdk {
namespace {

std::uint64_t size_of(const fs::path& path) {
  const fs::file_status status = fs::symlink_status(path);
  std::uint64_t bytes = fs::is_regular_file(status) ? fs::file_size(path) : 0;
  if (fs::is_directory(status))
    for (const fs::path& entry : entries_of(path))
      bytes += size_of(entry);
  return bytes;
}

// Adds what `folder` holds under other names than `kept`.
void add_others(Garbage& garbage, const fs::path& folder, const Names& kept) {
  for (const fs::path& entry : entries_of(folder))
    if (!kept.contains(entry.filename()))
      garbage.paths.push_back(entry);
}

} // namespace

Garbage collect_garbage(const Store& store, bool dry_run) {
  const FileLock lock = store.lock(FileLock::Mode::exclusive);
  Garbage garbage;
  Names builds;
  Names revisions;
  for (const fs::path& home : entries_of(store.sdks())) {
    if (is_file(home / "project") &&
        !fs::exists(fs::path(read_file(home / "project")) / "clforge.toml")) {
      garbage.paths.push_back(home);
      continue;
    }
    for (const fs::path& sdk : entries_of(home)) {
      Names kept = {"current"};
      auto generation = Generation::read(sdk / "current");
      for (int count = 0; generation && count < 2; ++count) {
        kept.insert(generation->folder.filename());
        for (const auto& [name, component] : generation->components) {
          builds.insert(component.build);
          revisions.insert(component.revision);
        }
        generation = Generation::read(sdk / generation->previous);
      }
      add_others(garbage, sdk, kept);
    }
  }
  // Generations come first, so a collection that is cut short leaves none without its builds.
  add_others(garbage, store.builds(), builds);
  add_others(garbage, store.logs(), builds);
  add_others(garbage, store.downloads(), revisions);
  add_others(garbage, store.work(), {});

  // This needs no new folder, which a full disk would refuse.
  const fs::path bin = store.root() / "garbage";
  for (const fs::path& path : garbage.paths) {
    garbage.bytes += size_of(path);
    if (dry_run)
      continue;
    // It goes by rename, so half of it is never taken for the whole.
    remove_tree(bin);
    fs::rename(path, bin);
  }
  if (!dry_run) {
    remove_tree(bin);
    remove_tree(store.locks());
  }
  return garbage;
}

} // namespace clforge::sdk
