#include "cli/subcommands.hpp"
#include "support/interrupt.hpp"
#include "support/terminal.hpp"

int main(int argc, char** argv) {
  using namespace clforge;
  try {
    handle_interrupts();
    return static_cast<int>(
        cli::run_command_line(argc, argv, [](cli::Subcommand root) { (void)root; }));
  } catch (const std::exception& error) {
    print_error(error.what());
    return static_cast<int>(cli::Exit::could_not_run);
  }
}
