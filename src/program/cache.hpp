#pragma once

#include "base/files.hpp"

#include <cstdint>
#include <optional>

namespace clforge {

// Keeps built programs on disk, so an application's later starts skip the compiler.
// Entries appear by rename and carry a checksum, so processes share the folder without locking.
// Nothing here throws: a disk that is full or read-only only makes entries absent.
class ProgramCache {
public:
  struct Entry {
    std::string binary; // Empty records that this program's binary is of no use.
    std::string log;
  };

  // The user's cache, or nothing if CLFORGE_CACHE_SIZE is 0 or there is no private place for it.
  // `name` is its folder there; each has the whole limit to itself.
  static std::optional<ProgramCache> open(std::string_view name = "programs");
  // Where that is, and how many bytes it may hold. These two throw for bad settings.
  static fs::path default_folder();
  static std::uint64_t default_limit();

  ProgramCache(fs::path folder, std::uint64_t limit) : folder_(std::move(folder)), limit_(limit) {}

  // Empty if the entry is absent or damaged; the caller rebuilds in both cases.
  std::optional<Entry> find(const std::string& key) const;
  // Then removes the entries that were used longest ago, down to the limit.
  void store(const std::string& key, const Entry& entry) const;
  void remove(const std::string& key) const;

  // Notes that a program was built, and says whether that was noted before. Asking a driver for a
  // binary can take longer than the build, so it is not worth doing for a program that is built
  // only once. With `then_forget` a note is used up, so a store that fails is not tried at each
  // load.
  bool seen_before(const std::string& key, bool then_forget) const;

private:
  void evict() const;

  fs::path folder_;
  std::uint64_t limit_;
};

} // namespace clforge
