#include "cli/sdk_use.hpp"

#include "base/text.hpp"
#include "cli/reference/writers.hpp"
#include "cli/shared_options.hpp"
#include "project/sdk_scope.hpp"
#include "sdk/merged_prefix.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace clforge::cli {
namespace {

struct Options {
  std::string environment = "host";
  bool all = false;
  bool json = false;
  std::string shell = environment_variable("SHELL").ends_with("fish") ? "fish" : "sh";
  std::vector<std::string> command;
};

Exit list(const Options& options) {
  const sdk::Scope scope = sdk_place(Manifest::find(), options.environment);
  const sdk::InstalledSdk in_use = sdk::InstalledSdk::in_use(scope);
  const auto components = in_use.current().value_or(sdk::Generation()).components;
  std::vector<std::vector<std::string>> rows = {{"COMPONENT", "VERSION", "SOURCE"}};
  auto entries = nlohmann::json::array();
  for (const auto& [name, component] : components) {
    rows.push_back({name, component.version, component.source});
    entries.push_back({{"name", name},
                       {"installed", true},
                       {"version", component.version},
                       {"source", component.source},
                       {"revision", component.revision},
                       {"prefix", sdk::Store().builds() / component.build}});
  }
  const sdk::Recipes recipes(scope.recipes);
  for (const std::string& name : options.all ? recipes.names() : std::vector<std::string>()) {
    const sdk::Recipe& recipe = recipes.get(name);
    if (components.contains(name))
      continue;
    rows.push_back({name, "not installed", recipe.source.text()});
    entries.push_back({{"name", name},
                       {"installed", false},
                       {"source", recipe.source.text()},
                       {"description", recipe.description}});
  }

  if (options.json)
    print(json_text({{"components", entries}}));
  else if (entries.empty())
    print_to_stderr(fmt::format("Nothing is installed. Run `{}`; `clforge sdk list --all` shows "
                                "what there is.\n",
                                scope.install_command()));
  else
    print(table_text(rows));
  return Exit::ok;
}

// A shell follows the SDK from one generation to the next, while a command keeps the one that it
// started with.
Variables variables_of(const Options& options, bool follows) {
  const sdk::Scope scope = sdk_scope(Manifest::find(), options.environment);
  const sdk::InstalledSdk in_use = sdk::InstalledSdk::in_use(scope);
  const fs::path generation = in_use.require_locked().folder;
  return sdk::prefix_variables({}, follows ? in_use.link() : generation,
                               !scope.toolchain.triple.empty());
}

Exit execute(const Options& options) {
  replace_process({.words = options.command, .variables = variables_of(options, false)});
}

Exit print_settings(const Options& options) {
  for (const auto& [name, value] : variables_of(options, true)) {
    if (options.shell == "sh")
      print(value ? fmt::format("export {}={};\n", name, shell_quote(*value))
                  : fmt::format("unset {};\n", name));
    else
      print(value ? fmt::format("set -gx {} {};\n", name, fish_quote(*value))
                  : fmt::format("set -e {};\n", name));
  }
  return Exit::ok;
}

Exit print_toolchain_file(const Options& options) {
  const auto in_use = sdk::InstalledSdk::in_use(sdk_place(Manifest::find(), options.environment));
  in_use.require_locked();
  print((in_use.link() / "toolchain.cmake").native() + "\n");
  return Exit::ok;
}

} // namespace

void add_sdk_environment_option(Subcommand& command, std::string& environment) {
  add_environment_option(command, environment, "the SDK for its toolchain; default: host");
}

void add_sdk_uses(Subcommand group) {
  Subcommand listing = group.add("list", "Show the installed components");
  auto& listed = listing.on_run(list);
  listing.flag("--all", listed.all, "Also show those that are not installed");
  add_json_flag(listing, listed.json);
  add_sdk_environment_option(listing, listed.environment);

  Subcommand exec = group.add("exec", "Run a command with the SDK on its paths");
  auto& executed = exec.on_run(execute);
  exec.option("command", executed.command, "-- COMMAND...", "The command and its arguments");
  exec.require("command");
  add_sdk_environment_option(exec, executed.environment);
  exec.footer("Example:\n  clforge sdk exec -- clinfo --list");

  Subcommand env = group.add("env", "Print shell settings that put the SDK on the paths");
  auto& settings = env.on_run(print_settings);
  env.choice("--shell", settings.shell, {"sh", "fish"}, "The syntax to print (default: by SHELL)");
  add_sdk_environment_option(env, settings.environment);
  env.footer("Example:\n  eval \"$(clforge sdk env)\"");

  Subcommand toolchain = group.add("toolchain", "Print the path of the SDK's CMake toolchain file");
  add_sdk_environment_option(toolchain, toolchain.on_run(print_toolchain_file).environment);
  toolchain.footer("Example:\n  cmake -B build --toolchain \"$(clforge sdk toolchain)\"");
}

} // namespace clforge::cli
