#pragma once

#include "project/manifest.hpp"
#include "target/environment.hpp"

namespace clforge {

// `host`, `reference` and the names of the manifest's `[env.NAME]` tables.
std::vector<std::string> environment_names(const std::optional<Manifest>& manifest);

// An environment with the SDK components that it names turned into paths. Throws for an unknown
// name, for a path that does not exist, and for a component that is not installed.
Environment find_environment(const std::optional<Manifest>& manifest, std::string_view name);

// The same, but what it takes from its target is left for the caller to pull.
Environment describe_environment(const std::optional<Manifest>& manifest, std::string_view name);

// Holds a folder for each target that the environment has pulled from, and the link `last`.
fs::path pulled_folder(const std::optional<Manifest>& manifest, std::string_view name);

// The prefix (the folder with `bin`, `lib` and `include`) of an installed SDK component that runs
// in the given environment. Empty if it is not installed.
std::optional<fs::path> find_component(const std::optional<Manifest>& manifest,
                                       std::string_view component,
                                       std::string_view environment = "host");

// The same, but throws an error that says what to run.
fs::path require_component(const std::optional<Manifest>& manifest, std::string_view component,
                           std::string_view environment = "host");

} // namespace clforge
