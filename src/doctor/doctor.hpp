#pragma once

#include "doctor/report.hpp"
#include "target/environment.hpp"

namespace clforge::doctor {

struct Request {
  fs::path program; // Follow the loader that this gets; may be empty.
  Seconds limit;    // For a driver to load. A kernel gets three times as long.
};

// Walks the chain from the loader to a kernel's result, where the environment runs. It changes
// nothing there, and throws only if it cannot look.
Report examine(const Environment& environment, const Request& request);

} // namespace clforge::doctor
