#pragma once

#include "base/files.hpp"
#include "compiler/job.hpp"

#include <mutex>

namespace clforge::compiler {

// What files hold now, in the terms of `Dependency`. Each is read once. Thread-safe.
class FileStates {
public:
  Dependency of(const std::string& path);
  bool match(const std::vector<Dependency>& dependencies);

private:
  std::mutex mutex_;
  std::map<std::string, std::string> hashes_;
};

// Keeps the outcomes of checks on disk. An entry holds the hash of each file that was read and each
// path that was tried in vain, so time stamps play no part, and a new header that hides another is
// noticed. There are 65,536 slots, and an entry replaces the one in its slot: that bounds the
// folder with no cleaning. Nothing here throws: a disk that fails only makes entries absent.
class CheckCache {
public:
  // Empty if CLFORGE_CACHE_SIZE is 0 or there is no folder for it.
  static std::optional<CheckCache> open();

  std::string key_of(const Job& job) const;
  // The last that was stored. It holds now only if its dependencies match the files.
  std::optional<Outcome> last(const std::string& key) const;
  void store(const std::string& key, const Outcome& outcome) const;

private:
  fs::path slot_of(const std::string& key) const { return folder_ / key.substr(0, 4); }

  fs::path folder_;
  std::string context_; // Which compiler, and the folder that relative paths start in.
};

} // namespace clforge::compiler
