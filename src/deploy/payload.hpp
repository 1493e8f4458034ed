#pragma once

#include "target/environment.hpp"
#include "target/target_files.hpp"

#include <set>

namespace clforge::deploy {

// Files and links, with paths relative to the root of a deployment.
class Payload {
public:
  // Throws if its path leaves the root, or another thing is to go there.
  void add(FileEntry entry);
  // A file or, without what is hidden, a whole folder. Links within that folder stay links.
  void add_tree(const fs::path& source, const fs::path& path);

  const std::map<fs::path, FileEntry>& entries() const { return entries_; }

private:
  void add_below(const fs::path& top, const fs::path& source, const fs::path& path);

  std::map<fs::path, FileEntry> entries_;
};

// Adds, in `folder`, the libraries that the payload's programs and libraries need: those that their
// run paths lead to, and those of the toolchain's system that the target lacks. What is in
// `ignored` on the target does not count as its own.
void add_needed_libraries(Payload& payload, const fs::path& folder, const Environment& environment,
                          const std::set<fs::path>& ignored = {});

} // namespace clforge::deploy
