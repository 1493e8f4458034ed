#pragma once

#include "project/manifest.hpp"
#include "sdk/installed.hpp"

namespace clforge {

// The SDK that serves an environment, with the toolchain that the environment chooses.
sdk::Scope sdk_scope(const std::optional<Manifest>& manifest, std::string_view environment);

// The same without the toolchain, which can take a run of CMake to learn.
sdk::Scope sdk_place(const std::optional<Manifest>& manifest, std::string_view environment);

// The prefix (the folder with `bin`, `lib` and `include`) of a component of that SDK. Empty if it
// is not installed.
std::optional<fs::path> installed_in(const sdk::Scope& scope, std::string_view component);

// Says what to run to install it.
Error not_installed(const sdk::Scope& scope, std::string_view component);

// As `installed_in`, for the SDK of an environment.
std::optional<fs::path> find_component(const std::optional<Manifest>& manifest,
                                       std::string_view component,
                                       std::string_view environment = "host");

// The same, but throws an error that says what to run.
fs::path require_component(const std::optional<Manifest>& manifest, std::string_view component,
                           std::string_view environment = "host");

} // namespace clforge
