#pragma once

#include "sdk/installed.hpp"

// What changes an SDK. Each operation either ends with the SDK changed over or leaves it as it was.
namespace clforge::sdk {

struct Request {
  std::vector<std::string> names;
  std::vector<std::string> sources;     // NAME=SOURCE; nothing after `=` forgets an override.
  std::vector<std::string> from_source; // Components to build although the system has them.
  std::vector<std::string> mirrors;     // PREFIX=REPLACEMENT, over those of CLFORGE_MIRRORS.
  bool offline = false;
  bool locked = false; // Add nothing, and fail rather than change the lock file.
  unsigned jobs = 1;
};

struct Outcome {
  std::optional<Generation> before;
  Generation after;
  bool kernel_failed = false; // In `try_kernel`, which follows a change that built anything.

  // A line for each component that was added (+), removed (-), changed or rebuilt (~).
  std::string changes() const;
};

// Adds the named components, or the default ones, at their locked versions.
Outcome install(const Scope& scope, const Request& request);

// Moves the named components, or all, to what their sources hold now.
Outcome update(const Scope& scope, const Request& request);

// Takes components out, and with them what only they needed.
Outcome remove(const Scope& scope, const Request& request);

// Goes back to the generation before the current one, and to its pins.
Outcome roll_back(const Scope& scope);

} // namespace clforge::sdk
