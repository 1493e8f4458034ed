#pragma once

#include "project/cmake_model.hpp"
#include "project/manifest.hpp"
#include "target/environment.hpp"

namespace clforge {

// A project is built by its own CMakeLists.txt and Ninja. CMake runs only when its input changed.

struct BuildSettings {
  Environment environment;
  bool release = false;
  // CMake cache variables, over clforge's own. When these or the environment change, the build
  // starts afresh.
  std::map<std::string, std::string> definitions;
  std::string program; // One to build even if it is no part of CMake's `all`.
  unsigned jobs = 0;   // Ninja's default.
  bool verbose = false;

  // `debug` or `release`, which is also the name of the CMake preset that is used if there is one.
  std::string configuration() const { return release ? "release" : "debug"; }
};

// The fault is in the project, and the compiler's or CMake's words on it have been printed.
struct BuildFailed : Error {
  explicit BuildFailed(Error error) : Error(std::move(error)) {}
};

// The manifest of the project that holds the current folder. Throws if there is none.
Manifest require_manifest();

// `build/debug`, or `build/ENVIRONMENT-debug` for another environment than `host`. A toolchain that
// was chosen for a target adds its triple.
fs::path build_folder_of(const Manifest& manifest, const BuildSettings& settings);

// Builds everything, with progress and messages on standard error. Kernels that were added with
// `clforge_add_kernels` then lie beside their program.
CMakeModel build_project(const Manifest& manifest, const BuildSettings& settings);

// Says what a build would make, and compiles nothing.
CMakeModel configure_project(const Manifest& manifest, const BuildSettings& settings);

// Removes what a build made, and keeps its configuration.
void clean_project(const Manifest& manifest, const BuildSettings& settings);

// The program of this name; or, without one, the only program or that named like the project.
const Artifact& choose_program(const Manifest& manifest, const CMakeModel& model,
                               const std::string& name = "");

} // namespace clforge
