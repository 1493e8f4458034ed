#pragma once

#include "project/build.hpp"
#include "project/templates.hpp"
#include "support/process.hpp"

namespace clforge::ide {

// What an editor is told about a project.
struct Project {
  Manifest manifest;
  std::string environment;
  CMakeModel debug;
  CMakeModel release;
  Variables variables; // With which its programs run.

  // Configures both of its builds.
  static Project describe(const Manifest& manifest, const Environment& environment,
                          const std::string& device);

  // A path as these files spell it: from the project's folder if it lies there.
  fs::path relative(const fs::path& path) const;
  // The arguments of clforge that do `subcommand` in the project's environment.
  std::vector<std::string> arguments(const std::string& subcommand) const;
};

// One way to start one program.
struct Launch {
  std::string name;
  fs::path program;
  bool release = false;
  bool stops_in_main = false;
  fs::path gdb_commands; // To be sourced before the program starts, or empty.
  std::map<std::string, std::string> variables;
};

// For each program: running it, debugging it, and debugging its kernels.
std::vector<Launch> launches(const Project& project);

ProjectFiles eclipse_files(const Project& project);
ProjectFiles vscode_files(const Project& project);

// compile_commands.json, with CMake's entries from this build folder and one for each kernel and
// each header of a kernel. From now on `refresh_clangd` keeps it up to date.
ProjectFiles clangd_files(const Manifest& manifest, const fs::path& build_folder);

// Does nothing, quickly, unless the project has such entries and what they came from has changed.
void refresh_clangd(const Manifest& manifest);

} // namespace clforge::ide
