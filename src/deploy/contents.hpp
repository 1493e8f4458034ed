#pragma once

#include "deploy/payload.hpp"
#include "deploy/record.hpp"
#include "project/manifest.hpp"

namespace clforge::deploy {

// What a manifest's `[deploy]` table asks for, on one target.
struct Contents {
  std::vector<FileEntry> entries; // With whole paths.
  Record record;                  // Without `files` and `folders`.
};

struct Destination {
  fs::path root;
  fs::path vendors;       // For `.icd` files, if that is not below the root.
  std::set<fs::path> own; // What earlier deployments put in the system's folders.
};

bool has_contents(const Manifest& manifest);

// Where `--system` puts them.
fs::path system_folder(const Manifest& manifest, const Environment& environment);

// Builds the project if the table names programs. The environment must have reached its target.
Contents gather_contents(const Manifest& manifest, const Environment& environment,
                         const Destination& destination);

} // namespace clforge::deploy
