#pragma once

#include "sdk/recipe.hpp"

namespace clforge::sdk {

// `clforge.lock`: what was asked for, and what each source was found to hold. All SDKs of a project
// share it, so a cross-built one has the versions that the host's has.
struct Lockfile {
  std::map<std::string, Names> requested;  // By the SDK's name.
  std::map<std::string, Source> overrides; // From `--source`, by component.
  std::map<std::string, Pin> pins;         // By component. A folder has none.

  // An absent file reads as an empty one.
  static Lockfile read(const fs::path& file);
  std::string text() const;

  bool operator==(const Lockfile&) const = default;
};

} // namespace clforge::sdk
