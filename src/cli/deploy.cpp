#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "deploy/deployment.hpp"
#include "deploy/project_targets.hpp"
#include "project/build.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

namespace clforge::cli {
namespace {

using deploy::Deployment;

struct Options {
  std::vector<std::string> environments;
  std::vector<std::string> targets;
  bool system = false;
  bool remove = false;
  bool dry_run = false;
};

void deploy_to(const Manifest& manifest, const Environment& environment, const Options& options) {
  const auto deployment =
      Deployment::open(manifest, environment,
                       options.system ? Deployment::Place::system : Deployment::Place::scratch,
                       options.dry_run ? Deployment::Mode::dry_run : Deployment::Mode::change);
  const deploy::Changes changes = options.remove ? deployment->remove() : deployment->update();
  std::string text;
  for (const auto& [kind, path] : changes.list)
    text += fmt::format("{} {}\n", static_cast<char>(kind), path.native());
  text += fmt::format("{}: {}{}\n", environment.target->name(), changes.summary(),
                      options.dry_run ? " (dry run)" : "");
  print(text);
  if (!options.remove && !options.dry_run)
    print_to_stderr(fmt::format("To use it in a shell there: . {}\n",
                                shell_quote(deployment->script().native())));
}

Exit run(const Options& options) {
  const Manifest manifest = require_manifest();
  if (!options.remove && !deploy::has_contents(manifest))
    throw Error("there is nothing to deploy")
        .hint("say what in a `[deploy]` table of clforge.toml, such as `programs = [\"NAME\"]`");
  ProjectTargets targets(manifest, Purpose::manage);
  for (const auto& visit : targets.plan(options.environments, options.targets))
    for (const Environment& environment : targets.reach(visit))
      deploy_to(manifest, environment, options);
  return Exit::ok;
}

} // namespace

void add_deploy(Subcommand root) {
  Subcommand command = root.add("deploy", "Put programs, drivers and their files on a target");
  Options& options = command.on_run(run);
  add_target_option(command, options.targets);
  add_environment_option(command, options.environments);
  command.flag("--system", options.system, "Into the system's folders, not a private one");
  command.flag("--remove", options.remove, "Take it away, and restore what it replaced");
  add_dry_run_flag(command, options.dry_run);
  command.footer("Examples:\n"
                 "  clforge deploy --target ssh:board\n"
                 "  clforge deploy --target adb --system --dry-run");
}

} // namespace clforge::cli
