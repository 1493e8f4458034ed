#pragma once

#include "base/files.hpp"

#include <functional>
#include <set>

namespace clforge {

// What is directly in a folder, in the order of names. Nothing if it cannot be read.
std::vector<fs::path> entries_of(const fs::path& folder);

// Goes through the files that are a user's own: none that is hidden or in a build or cache folder.
// It enters each real folder once, so that links neither loop nor hide files.
class FolderWalk {
public:
  // In the order of their names. A broken link counts as a file; a device, pipe or socket does not.
  void visit(const fs::path& folder, const std::function<void(const fs::path& file)>& take);

private:
  std::set<fs::path> visited_;
};

} // namespace clforge
