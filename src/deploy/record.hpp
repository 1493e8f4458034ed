#pragma once

#include "target/environment.hpp"
#include "target/target_files.hpp"

#include <set>

namespace clforge::deploy {

// What a deployment put on a target, which is kept there. docs/deploy.md describes the file.
struct Record {
  // Empty if there is none. Throws if it is damaged or of a later format.
  static Record read(TargetFiles& files, const fs::path& file);
  std::string bytes() const;

  // Gives an environment the deployment's variables, where it has none of its own.
  void apply_to(Environment& environment) const;
  // The same for a shell on the target.
  std::string shell_lines() const;

  bool operator==(const Record&) const = default;

  fs::path root; // Empty until a deployment has been completed.
  std::map<std::string, std::string> variables;
  std::map<std::string, std::string> search_folders; // To go first in these variables.
  // Each path with its signature; while it is being replaced, with the old one and the new.
  std::map<fs::path, std::set<std::string>> files;
  std::set<fs::path> folders; // Those that it made.
};

} // namespace clforge::deploy
