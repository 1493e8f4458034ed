#include "base/text.hpp"
#include "cli/device_profile_option.hpp"
#include "cli/subcommands.hpp"
#include "device/settings.hpp"
#include "target/builtin.hpp"

#include <clforge/error.hpp>

namespace clforge::cli {
namespace {

struct Options {
  std::vector<std::string> command;
  std::string profile;
};

// The program takes this process's place, so it keeps the terminal, its signals and its status.
Exit run(const Options& options) {
  const fs::path program = options.command.front();
  for (const char* suffix : {".cl", ".clcpp", ".sim", ".program_test"})
    if (lower(program.extension().native()) == suffix)
      throw Error(in_quotes(program.native()) + " is no program")
          .hint("run a kernel test with `clforge test --device builtin`");

  Variables variables = builtin_only_variables();
  variables.merge(device_profile_variables(options.profile));
  for (const auto& [name, usual] :
       {std::pair(device::type_variable, "any"), std::pair(device::explain_variable, "1")})
    if (environment_variable(name).empty())
      variables[name] = usual;
  replace_process({options.command, {}, variables});
}

} // namespace

void add_sanitize(Subcommand root) {
  Subcommand command = root.add(
      "sanitize", "Run a program on the built-in device, which explains each call that it refuses");
  Options& options = command.on_run(run);
  command.option("command", options.command, "-- PROGRAM ARG...", "The program and its arguments");
  command.require("command");
  add_device_profile_option(command, options.profile);
  command.footer("Example:\n  clforge sanitize --profile phone.json -- ./blur in.png");
}

} // namespace clforge::cli
