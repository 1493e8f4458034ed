// `clforge completion` and `clforge manual`, which describe the command itself.

#include "cli/reference/writers.hpp"
#include "cli/subcommands.hpp"

namespace clforge::cli {

void add_reference(Subcommand root) {
  Subcommand completion = root.add("completion", "Print a completion script for a shell");
  completion.add("bash", "The script for bash").on_run_print(bash_completion);
  completion.add("zsh", "The script for zsh").on_run_print(zsh_completion);
  completion.add("fish", "The script for fish").on_run_print(fish_completion);
  completion.footer("Examples:\n"
                    "  source <(clforge completion bash)\n"
                    "  clforge completion fish | source");

  Subcommand manual = root.add("manual", "Print the manual page");
  manual.on_run_print(manual_page);
  manual.footer("Example:\n  clforge manual | man -l -");
}

} // namespace clforge::cli
