#include "base/text.hpp"
#include "cli/project_options.hpp"
#include "cli/subcommands.hpp"
#include "project/run_variables.hpp"
#include "target/builtin.hpp"

namespace clforge::cli {
namespace {

struct Options : ProjectBuildOptions {
  std::string program;
  std::string device;
  bool sanitize = false;
  std::vector<std::string> arguments;
};

// The program takes this process's place, so it keeps the terminal, its signals and its status.
Exit run(const Options& options) {
  if (options.sanitize && !options.device.empty() && !names_builtin(options.device))
    throw Error("`--sanitize` does not go with " + in_quotes("--device " + options.device))
        .because("only the built-in device checks kernels");
  const Manifest manifest = require_manifest();
  BuildSettings settings = options.settings(manifest);
  settings.program = options.program;
  const auto model = build_and_report(manifest, settings);
  if (!model)
    return Exit::faults_found;

  Command command = {{choose_program(manifest, *model, options.program).file}};
  command.words.insert(command.words.end(), options.arguments.begin(), options.arguments.end());
  if (options.sanitize) {
    command.words.insert(command.words.begin(), {executable_path(), "sanitize", "--"});
    command.variables = settings.environment.variables;
  } else {
    command.variables = run_variables(manifest, settings.environment, options.device);
  }
  replace_process(command);
}

} // namespace

void add_run(Subcommand root) {
  Subcommand command = root.add("run", "Build the project and run its program");
  Options& options = command.on_run(run);
  command.option("command", options.arguments, "-- ARG...", "The program's arguments");
  options.add_to(command);
  command.option("--device", options.device, "SELECTOR",
                 "builtin, cpu, gpu, or text in a device's, platform's or .icd file's name");
  command.flag("--sanitize", options.sanitize, "Run it under `clforge sanitize`");
  command.option("--program", options.program, "NAME", "Which program, if there are several");
  command.footer("Example:\n  clforge run --release --device gpu -- 1000000");
}

} // namespace clforge::cli
