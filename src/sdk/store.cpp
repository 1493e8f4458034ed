#include "sdk/store.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/user_folders.hpp"
#include "support/folder_walk.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace clforge::sdk {

constexpr const char* complete_mark = ".complete";

Store::Store() : root_((data_folder() / "store-v1").lexically_normal()) {}

FileLock Store::lock(FileLock::Mode mode) const {
  if (const auto at = root_.native().find_first_of(":;,$"); at != std::string::npos)
    throw Error(fmt::format("cannot keep SDKs in `{}`", root_.native()))
        .because(
            fmt::format("search paths and linker options cannot hold `{}`", root_.native()[at]))
        .hint("set XDG_DATA_HOME to another folder");
  for (const fs::path& folder : {builds(), downloads(), logs(), sdks(), work(), locks(), notes()})
    fs::create_directories(folder);
  return {root_ / "lock", mode, "the store"};
}

bool Store::is_complete(const std::string& build) const {
  return is_file(builds() / build / complete_mark);
}

void Store::mark_complete(const std::string& build) const {
  write_file(builds() / build / complete_mark, "");
}

std::optional<std::string> Store::recall(std::string_view question) const {
  const fs::path file = notes() / hash_of(question);
  return is_file(file) && !fs::is_empty(file) ? std::optional(read_file(file)) : std::nullopt;
}

void Store::remember(std::string_view question, std::string_view answer) const {
  write_file(notes() / hash_of(question), answer);
}

std::string Store::without_own_folders(std::string_view list) const {
  std::vector<std::string> kept;
  for (const std::string_view folder : split(list, ':'))
    if (!folder.empty() && !is_within(folder, root_))
      kept.emplace_back(folder);
  return join(kept, ":");
}

void remove_tree(const fs::path& path) {
  if (fs::is_directory(fs::symlink_status(path))) {
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add);
    for (const fs::path& entry : entries_of(path))
      remove_tree(entry);
  }
  fs::remove(path);
}

} // namespace clforge::sdk
