#include "cli/subcommands.hpp"
#include "cli/template_options.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

namespace clforge::cli {
namespace {

struct Options {
  fs::path folder;
  TemplateChoice choice;
};

Exit run(const Options& options) {
  create_project(options.folder, options.choice);
  print_to_stderr(fmt::format("Made `{}` from the template {}. Next:\n  cd {}\n  clforge run\n",
                              options.folder.native(), options.choice.name,
                              shell_quote(options.folder.native())));
  return Exit::ok;
}

} // namespace

void add_new(Subcommand root) {
  Subcommand command = root.add("new", "Make a project from a template");
  Options& options = command.on_run(run);
  command.option("name", options.folder, "NAME", "Its folder, which must be new or empty");
  command.require("name");
  add_template_options(command, options.choice);
  command.footer("Example:\n  clforge new stars --template n-body --language c");
}

} // namespace clforge::cli
