#include "base/text.hpp"
#include "cli/project_options.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "deploy/program.hpp"
#include "deploy/project_targets.hpp"
#include "project/run_variables.hpp"
#include "support/terminal.hpp"
#include "target/builtin.hpp"

namespace clforge::cli {
namespace {

struct Options : ProjectBuildOptions {
  std::string program;
  std::string target;
  std::string device;
  bool sanitize = false;
  std::vector<std::string> arguments;
};

// On this machine the program takes this process's place, so it keeps the terminal, its signals and
// its status.
Exit run(const Options& options) {
  if (options.sanitize && !options.device.empty() && !names_builtin(options.device))
    throw Error("`--sanitize` does not go with " + in_quotes("--device " + options.device))
        .because("only the built-in device checks kernels")
        .hint("leave one of them out");
  const Manifest manifest = require_manifest();
  BuildSettings settings =
      options.settings(environment_on(manifest, options.environment, options.target, Purpose::run));
  const Environment& environment = settings.environment;
  if (options.sanitize && environment.target)
    throw Error("`--sanitize` does not go with a target or an emulator")
        .because("the built-in device runs only on this machine")
        .hint("use an environment that runs here, such as `host`");
  if (!environment.target && !environment.toolchain.triple.empty())
    throw Error("cannot run a program for " + environment.toolchain.triple + " here")
        .hint("give `--target`, or give the environment a `target` or an `emulator`");
  settings.program = options.program;
  const auto model = build_and_report(manifest, settings);
  if (!model)
    return Exit::faults_found;

  const Artifact& program = choose_program(manifest, *model, options.program);
  if (environment.target) {
    const ExitStatus status = deploy::run_program(
        environment, program,
        {options.arguments, {}, run_variables(manifest, environment, options.device)});
    if (status.signal != 0)
      print_error("the program ended with " + status.text());
    return static_cast<Exit>(status.signal != 0 ? 128 + status.signal : status.code);
  }

  Command command = {{program.file}};
  command.words.insert(command.words.end(), options.arguments.begin(), options.arguments.end());
  if (options.sanitize) {
    command.words.insert(command.words.begin(), {executable_path(), "sanitize", "--"});
    command.variables = environment.variables;
  } else {
    command.variables = run_variables(manifest, environment, options.device);
  }
  replace_process(command);
}

} // namespace

void add_run(Subcommand root) {
  Subcommand command = root.add("run", "Build the project and run its program");
  Options& options = command.on_run(run);
  command.option("command", options.arguments, "-- ARG...", "The program's arguments");
  options.add_to(command);
  add_target_option(command, options.target);
  add_device_option(command, options.device, "default: the program chooses");
  command.flag("--sanitize", options.sanitize, "Run it under `clforge sanitize`");
  command.option("--program", options.program, "NAME", "Which program, if there are several");
  command.footer("Example:\n  clforge run --release --device gpu -- 1000000");
}

} // namespace clforge::cli
