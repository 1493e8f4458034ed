// The subcommands of `clforge sdk` that change an SDK. Those that only use one are in sdk_use.cpp.

#include "base/text.hpp"
#include "cli/sdk_use.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "project/sdk_scope.hpp"
#include "sdk/garbage.hpp"
#include "sdk/operations.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

namespace clforge::cli {
namespace {

struct Options {
  sdk::Request request{.jobs = available_cores()};
  std::string environment = "host";
  bool dry_run = false;
};

template <sdk::Outcome (*operation)(const sdk::Scope&, const sdk::Request&)>
Exit change(const Options& options) {
  const sdk::Scope scope = sdk_scope(Manifest::find(), options.environment);
  const sdk::Outcome outcome = operation(scope, options.request);
  print(outcome.changes());
  return outcome.kernel_failed ? Exit::faults_found : Exit::ok;
}

Exit roll_back(const Options& options) {
  print(sdk::roll_back(sdk_place(Manifest::find(), options.environment)).changes());
  return Exit::ok;
}

Exit collect(const Options& options) {
  const sdk::Store store;
  const sdk::Garbage garbage = sdk::collect_garbage(store, options.dry_run);
  for (const fs::path& path : garbage.paths)
    print(fmt::format("- {}\n", path.lexically_relative(store.root()).native()));
  print(fmt::format("{} {}\n", options.dry_run ? "Would free" : "Freed", size_text(garbage.bytes)));
  return Exit::ok;
}

void add_build_options(Subcommand& command, Options& options, const std::string& names_help) {
  sdk::Request& request = options.request;
  command.option("components", request.names, "NAME...", names_help);
  command.suggest("components", [] { return sdk::Recipes(TomlTable()).names(); });
  command.option("--source", request.sources, "NAME=PATH_OR_URL",
                 "Take a component from here, from now on; `NAME=` goes back to its recipe");
  command.option("--mirror", request.mirrors, "PREFIX=REPLACEMENT",
                 "Rewrite addresses that start with PREFIX (also CLFORGE_MIRRORS)");
  command.flag("--offline", request.offline, "Use only the store and local sources");
  add_jobs_option(command, request.jobs);
  add_sdk_environment_option(command, options.environment);
}

} // namespace

void add_sdk(Subcommand root) {
  Subcommand group = root.add("sdk", "Obtain, build and install OpenCL components");
  group.footer("In a project these work on its SDK, and elsewhere on your default one.");

  Subcommand install = group.add("install", "Install components, at their locked versions");
  auto& installing = install.on_run(change<sdk::install>);
  add_build_options(install, installing, "Default: headers, C++ bindings, loader and clinfo");
  install.option("--from-source", installing.request.from_source, "NAME",
                 "Build this component although the system has it (clang)");
  install.flag("--locked", installing.request.locked, "Install exactly what the lock file says");
  install.footer("Examples:\n"
                 "  clforge sdk install\n"
                 "  clforge sdk install pocl piglit\n"
                 "  clforge sdk install --source opencl-headers=../OpenCL-Headers#main");

  Subcommand update = group.add("update", "Follow upstream, and rebuild what that affects");
  add_build_options(update, update.on_run(change<sdk::update>), "Default: all that are installed");

  Subcommand remove = group.add("remove", "Take components out of the SDK");
  add_build_options(remove, remove.on_run(change<sdk::remove>), "The components to remove");
  remove.require("components");

  Subcommand rollback = group.add("rollback", "Go back to the SDK before the last change");
  add_sdk_environment_option(rollback, rollback.on_run(roll_back).environment);

  add_sdk_uses(group);

  Subcommand gc = group.add("gc", "Delete the builds and downloads that no SDK uses");
  add_dry_run_flag(gc, gc.on_run(collect).dry_run);
}

} // namespace clforge::cli
