#include "sdk/local_folder.hpp"

#include "base/hash.hpp"
#include "support/file_stamp.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace clforge::sdk {
namespace {

// Relative paths, sorted, so each folder comes before what it holds.
std::vector<fs::path> source_files(const Store& store, const fs::path& folder) {
  if (!is_folder(folder))
    throw Error(fmt::format("the source folder `{}` does not exist", folder.native()))
        .hint("correct its `path`, or give another with `--source`");
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    const fs::path& path = entry->path();
    if (path.filename() == ".git" || path.filename() == "clforge.lock" || path == store.root() ||
        (entry->is_directory() && is_file(path / "CMakeCache.txt")))
      entry.disable_recursion_pending();
    else if (entry->is_symlink() || !entry->is_other())
      files.push_back(path.lexically_relative(folder));
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string hash_files(const fs::path& folder, const std::vector<fs::path>& files,
                       std::string (*describe_file)(const fs::path&)) {
  KeyBuilder key;
  for (const fs::path& file : files) {
    const fs::file_status status = fs::symlink_status(folder / file);
    key.add(file.native());
    if (fs::is_symlink(status))
      key.add("link").add(fs::read_symlink(folder / file).native());
    else if (fs::is_regular_file(status))
      key.add((status.permissions() & fs::perms::owner_exec) == fs::perms::none ? "file"
                                                                                : "program")
          .add(describe_file(folder / file));
  }
  return key.key();
}

std::string content_of(const fs::path& file) {
  return read_file(file, std::size_t{2} << 30);
}

} // namespace

std::string folder_revision(const Store& store, const fs::path& folder) {
  const auto files = source_files(store, folder);
  const std::string question = folder.native() + hash_files(folder, files, file_stamp);
  if (auto revision = store.recall(question))
    return *revision;
  std::string revision = hash_files(folder, files, content_of);
  store.remember(question, revision);
  return revision;
}

void copy_folder(const Store& store, const fs::path& folder, const std::string& revision,
                 const fs::path& copy) {
  const auto files = source_files(store, folder);
  fs::create_directory(copy);
  for (const fs::path& file : files) {
    const fs::file_status status = fs::symlink_status(folder / file);
    if (fs::is_symlink(status)) {
      fs::copy_symlink(folder / file, copy / file);
    } else if (fs::is_directory(status)) {
      fs::create_directory(copy / file);
    } else {
      fs::copy_file(folder / file, copy / file);
      // Autotools run again if their outputs look older than their inputs.
      fs::last_write_time(copy / file, fs::last_write_time(folder / file));
    }
  }
  if (hash_files(copy, files, content_of) != revision)
    throw Error(fmt::format("`{}` changed during the install", folder.native()))
        .hint("run the command again");
}

} // namespace clforge::sdk
