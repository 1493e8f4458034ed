#include "cli/project_options.hpp"

#include "cli/shared_options.hpp"
#include "project/ide/ide.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {

void ProjectBuildOptions::add_to(Subcommand& command) {
  command.flag("--debug", debug, "Unoptimised, with debug information (the default)");
  command.flag("--release", release, "Optimised");
  command.exclude("--debug", "--release");
  add_environment_option(command, environment);
  add_jobs_option(command, jobs, "default: the build tool's");
  command.flag("-v,--verbose", verbose, "Show CMake's output and each command");
}

BuildSettings ProjectBuildOptions::settings(Environment found) const {
  return {.environment = std::move(found), .release = release, .jobs = jobs, .verbose = verbose};
}

std::optional<CMakeModel> build_and_report(const Manifest& manifest,
                                           const BuildSettings& settings) {
  std::optional<CMakeModel> model;
  try {
    model = build_project(manifest, settings);
  } catch (const BuildFailed& failure) {
    print_error(failure.what());
  }
  ide::refresh_clangd(manifest);
  return model;
}

} // namespace clforge::cli
