#pragma once

#include "cli/command_line.hpp"
#include "project/build.hpp"

namespace clforge::cli {

// The options that `build` and `run` share.
struct ProjectBuildOptions {
  std::string environment = "host";
  bool debug = false;
  bool release = false;
  bool verbose = false;
  unsigned jobs = 0;

  void add_to(Subcommand& command);

  BuildSettings settings(Environment found) const;
};

// Builds, and brings the editor's entries up to date. Empty, after a message, if the project has an
// error.
std::optional<CMakeModel> build_and_report(const Manifest& manifest, const BuildSettings& settings);

} // namespace clforge::cli
