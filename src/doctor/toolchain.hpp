#pragma once

// Causes by which host code cannot be built on this machine: no compiler, headers or link library.

#include "doctor/loader.hpp"

namespace clforge::doctor {

Report examine_toolchain(const Probe& probe, const std::optional<Loader>& loader);

} // namespace clforge::doctor
