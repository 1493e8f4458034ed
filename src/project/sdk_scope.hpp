#pragma once

#include "project/manifest.hpp"
#include "sdk/installed.hpp"

namespace clforge {

// An environment's `[env.NAME]` table, which is empty for a built-in one that the manifest does not
// adjust. Throws for an unknown name or key.
TomlTable environment_table(const std::optional<Manifest>& manifest, std::string_view name);

// The SDK that serves an environment, with the toolchain that the environment chooses.
sdk::Scope sdk_scope(const std::optional<Manifest>& manifest, std::string_view environment);

// The same without the toolchain, which can take a run of CMake to learn.
sdk::Scope sdk_place(const std::optional<Manifest>& manifest, std::string_view environment);

// The words of a command in a manifest: a list, or one string that is split at spaces unless it
// names a file. A program with a `/` in its name starts at the manifest's folder.
std::vector<std::string> command_words(const TomlTable& table, std::string_view key);

} // namespace clforge
