#pragma once

#include "base/files.hpp"
#include "support/file_lock.hpp"

#include <optional>
#include <vector>

namespace clforge::sdk {

// The folder that holds all downloads, builds and SDKs of one user. Its name has the version of
// its layout, so copies of clforge with different layouts leave each other alone.
//
// Programs embed their prefix, so a build is made where it stays, and counts only once it is marked
// complete. Everything else appears by rename.
class Store {
public:
  // The user's. Nothing is made until `lock`.
  Store();

  const fs::path& root() const { return root_; }
  fs::path builds() const { return root_ / "builds"; }       // NAME-KEY/, a component's prefix.
  fs::path downloads() const { return root_ / "downloads"; } // REVISION/
  fs::path logs() const { return root_ / "logs"; }           // NAME-KEY/STEP.log
  fs::path sdks() const { return root_ / "sdks"; }           // See installed.hpp.
  fs::path work() const { return root_ / "work"; }           // Temporary folders.
  fs::path locks() const { return root_ / "locks"; }
  fs::path notes() const { return root_ / "notes"; }
  fs::path compiler_cache() const { return root_ / "ccache"; }

  // Whoever changes the store holds this: shared to add to it, and exclusive to delete from it.
  FileLock lock(FileLock::Mode mode) const;

  bool is_complete(const std::string& build) const;
  void mark_complete(const std::string& build) const;

  // Answers that were costly to get, such as the commit of a tag. Losing one costs only time.
  std::optional<std::string> recall(std::string_view question) const;
  void remember(std::string_view question, std::string_view answer) const;

  // A list like PATH, less its folders inside the store, which `sdk env` puts there.
  std::string without_own_folders(std::string_view list) const;

private:
  fs::path root_;
};

// Removes a file or a tree, folders without write permission too.
void remove_tree(const fs::path& path);

} // namespace clforge::sdk
