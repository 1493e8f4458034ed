#include "cli/project_options.hpp"
#include "cli/subcommands.hpp"
#include "project/environments.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {
namespace {

struct Options : ProjectBuildOptions {
  bool clean = false;
};

Exit run(const Options& options) {
  const Manifest manifest = require_manifest();
  const BuildSettings settings = options.settings(find_environment(manifest, options.environment));
  if (options.clean) {
    clean_project(manifest, settings);
    return Exit::ok;
  }
  const auto model = build_and_report(manifest, settings);
  if (!model)
    return Exit::faults_found;
  for (const Artifact& program : model->programs)
    if (is_file(program.file))
      print(display_path(program.file) + "\n");
  return Exit::ok;
}

} // namespace

void add_build(Subcommand root) {
  Subcommand command = root.add("build", "Build the project, and check its kernels");
  Options& options = command.on_run(run);
  options.add_to(command);
  command.flag("--clean", options.clean, "Remove what was built instead");
}

} // namespace clforge::cli
