#include "project/ide/ide.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "project/environments.hpp"
#include "project/ide/generated_files.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {
namespace {

struct Options {
  std::string editor;
  std::string environment = "host";
  std::string device;
};

ProjectFiles files_for(const Options& options, const Manifest& manifest) {
  const Environment environment = find_environment(manifest, options.environment);
  if (options.editor == "clangd")
    return ide::clangd_files(manifest, configure_project(manifest, {environment}).folder);
  const auto project = ide::Project::describe(manifest, environment, options.device);
  if (options.editor == "eclipse")
    return ide::eclipse_files(project);
  ProjectFiles files = ide::vscode_files(project);
  files.merge(ide::clangd_files(manifest, project.debug.folder));
  return files;
}

Exit run(const Options& options) {
  if (options.editor == "clangd" && !options.device.empty())
    throw Error("`--device` is for launches, and clangd has none")
        .hint("name the device's profile under [kernels] in clforge.toml");
  const Manifest manifest = require_manifest();
  for (const auto& [path, change] :
       ide::update_files(manifest.folder(), files_for(options, manifest)))
    print((change == ide::Change::created   ? "wrote   "
           : change == ide::Change::updated ? "updated "
                                            : "kept    ") +
          display_path(manifest.folder() / path) + "\n");
  if (options.editor == "eclipse")
    print_to_stderr("In Eclipse: File > Import > General > Existing Projects into Workspace.\n");
  return Exit::ok;
}

} // namespace

void add_ide(Subcommand root) {
  Subcommand command = root.add("ide", "Write an editor's files for the project");
  Options& options = command.on_run(run);
  command.choice("editor", options.editor, {"eclipse", "vscode", "clangd"}, "The editor");
  command.require("editor");
  add_environment_option(command, options.environment);
  add_device_option(command, options.device, "launches run on it");
  command.footer("Run it again when programs or include paths change. Your own edits are kept.");
}

} // namespace clforge::cli
