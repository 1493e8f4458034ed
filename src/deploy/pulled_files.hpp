#pragma once

#include "project/manifest.hpp"
#include "target/environment.hpp"

namespace clforge::deploy {

// Settles which OpenCL library an environment that has reached its target uses there, and pulls
// what it takes from the target. If it `builds` with a toolchain that was chosen for it, which has
// no OpenCL library, that includes the target's.
void take_target_files(const std::optional<Manifest>& manifest, Environment& environment,
                       bool builds);

} // namespace clforge::deploy
