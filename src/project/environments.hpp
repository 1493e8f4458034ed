#pragma once

#include "project/sdk_scope.hpp"
#include "target/environment.hpp"

namespace clforge {

// An environment with the SDK components that it names turned into paths. Throws for an unknown
// name, for a path that does not exist, and for a component that is not installed.
Environment find_environment(const std::optional<Manifest>& manifest, std::string_view name);

// The same, but what it takes from its target is left for the caller to pull.
Environment describe_environment(const std::optional<Manifest>& manifest, std::string_view name);

// Holds a folder for each target that the environment has pulled from, and the link `last`.
fs::path pulled_folder(const std::optional<Manifest>& manifest, std::string_view name);

} // namespace clforge
