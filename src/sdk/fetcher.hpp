#pragma once

#include "sdk/recipe.hpp"
#include "sdk/store.hpp"

namespace clforge::sdk {

// Finds what a source holds, and brings that into the store. A download is kept under its revision,
// so projects share it and `--offline` can use it. Thread-safe.
class Fetcher {
public:
  // Relative paths start at `base`. If `offline`, nothing remote is asked for.
  Fetcher(Store store, fs::path base, Mirrors mirrors, bool offline)
      : store_(std::move(store)), base_(std::move(base)), mirrors_(std::move(mirrors)),
        offline_(offline) {}

  // What the source holds now. A tag of a server that was seen before is not asked for again.
  Pin resolve(const Recipe& recipe) const;

  // The same, always from the source, and at the newest tag that the recipe follows.
  Pin follow(const Recipe& recipe) const;

  // Makes the new folder `folder` with the pinned code.
  void unpack(const Recipe& recipe, const Pin& pin, const fs::path& folder) const;

private:
  Pin ask_source(const Recipe& recipe, bool newest) const;
  Pin ask_git(const Recipe& recipe, bool newest) const;
  std::string fetch_archive(const Source& source, const std::string& expected) const;
  void unpack_git(const std::string& location, const std::string& commit, const fs::path& downloads,
                  const fs::path& folder, int submodule_depth) const;
  // The address to use: mirrored, and absolute if it is local. Throws if it is out of reach.
  std::string reach(const std::string& location) const;

  Store store_;
  fs::path base_;
  Mirrors mirrors_;
  bool offline_;
};

} // namespace clforge::sdk
