#include "cli/subcommands.hpp"
#include "cli/template_options.hpp"
#include "project/adoption.hpp"
#include "support/terminal.hpp"

#include <algorithm>

namespace clforge::cli {
namespace {

Exit run(const TemplateChoice& choice) {
  const fs::path folder = fs::current_path();
  const ProjectFiles files = adoption_files(folder, choice);
  const std::vector<fs::path> written = write_missing(folder, files);
  for (const auto& file : files) {
    const bool is_new = std::find(written.begin(), written.end(), file.first) != written.end();
    print((is_new ? "wrote   " : "kept    ") + file.first.string() + "\n");
  }
  return Exit::ok;
}

} // namespace

void add_init(Subcommand root) {
  Subcommand command = root.add("init", "Make a project of the code in this folder");
  add_template_options(command, command.on_run(run));
  command.footer("It changes no file. A folder without code gets the template.");
}

} // namespace clforge::cli
