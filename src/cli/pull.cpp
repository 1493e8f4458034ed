#include "base/text.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "deploy/project_targets.hpp"
#include "project/environments.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {
namespace {

struct Options {
  std::string environment = "host";
  std::string target;
};

Exit run(const Options& options) {
  const auto manifest = Manifest::find();
  if (!describe_environment(manifest, options.environment).takes_files_from_target())
    throw Error("the environment " + in_quotes(options.environment) + " has nothing to pull")
        .hint(R"(give it `headers = "target"` or `library = "target"`)");
  const Environment environment = environment_on(manifest, options.environment, options.target);
  if (!environment.target_headers.empty())
    print(environment.headers.front().native() + "\n");
  if (environment.target_library)
    print(environment.library.native() + "\n");
  return Exit::ok;
}

} // namespace

void add_pull(Subcommand root) {
  Subcommand command =
      root.add("pull", "Copy a target's OpenCL headers and library, to build with");
  Options& options = command.on_run(run);
  add_environment_option(command, options.environment, "one that takes files from its target");
  add_target_option(command, options.target);
}

} // namespace clforge::cli
