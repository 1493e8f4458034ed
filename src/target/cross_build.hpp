#pragma once

#include "target/environment.hpp"

namespace clforge {

// clforge's own parts for another machine.
struct CrossParts {
  fs::path agent;
  fs::path library; // libclforge. A program that links it must link an OpenCL library too.
  fs::path headers; // Its own, and no others.
};

// Builds them from the source that an installation carries, with nothing but the toolchain, unless
// the cache has them.
CrossParts cross_build(const Toolchain& toolchain);

} // namespace clforge
