#include "project/ide/ide.hpp"

#include "project/run_variables.hpp"
#include "support/installation.hpp"

namespace clforge::ide {
namespace {

// An editor cannot remove a variable, and the loaders take an empty one as unset.
std::map<std::string, std::string> assignments(const Variables& variables) {
  std::map<std::string, std::string> result;
  for (const auto& [name, value] : variables)
    result[name] = value.value_or("");
  return result;
}

} // namespace

Project Project::describe(const Manifest& manifest, const Environment& environment,
                          const std::string& device) {
  return {manifest, environment.name, configure_project(manifest, {environment}),
          configure_project(manifest, {.environment = environment, .release = true}),
          run_variables(manifest, environment, device)};
}

fs::path Project::relative(const fs::path& path) const {
  return is_within(path, manifest.folder()) ? path.lexically_relative(manifest.folder()) : path;
}

std::vector<std::string> Project::arguments(const std::string& subcommand) const {
  if (environment == "host")
    return {subcommand};
  return {subcommand, "--env", environment};
}

std::vector<Launch> launches(const Project& project) {
  const auto variables = assignments(project.variables);
  std::vector<Launch> all;
  all.reserve(project.release.programs.size() + 2 * project.debug.programs.size());
  for (const Artifact& program : project.release.programs)
    all.push_back({.name = "Run " + program.name,
                   .program = project.relative(program.file),
                   .release = true,
                   .variables = variables});
  for (const Artifact& program : project.debug.programs) {
    all.push_back({.name = "Debug " + program.name,
                   .program = project.relative(program.file),
                   .stops_in_main = true,
                   .variables = variables});
    all.push_back({.name = "Debug kernels of " + program.name,
                   .program = project.relative(program.file),
                   .gdb_commands = installed_data("clforge.gdb")});
  }
  return all;
}

} // namespace clforge::ide
