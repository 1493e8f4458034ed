#pragma once

#include "project/manifest.hpp"

namespace clforge {

// `host`, `reference` and the names of the manifest's `[env.NAME]` tables.
std::vector<std::string> environment_names(const std::optional<Manifest>& manifest);

// An environment's `[env.NAME]` table, which is empty for a built-in one that the manifest does not
// adjust. Throws for an unknown name or key.
TomlTable environment_table(const std::optional<Manifest>& manifest, std::string_view name);

// The words of a command in a manifest: a list, or one string that is split at spaces unless it
// names a file. A program with a `/` in its name starts at the manifest's folder.
std::vector<std::string> command_words(const TomlTable& table, std::string_view key);

} // namespace clforge
