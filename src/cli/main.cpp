#include "cli/subcommands.hpp"
#include "support/interrupt.hpp"
#include "support/terminal.hpp"

namespace clforge::cli {
namespace {

// In the order of the help.
void add_subcommands(Subcommand root) {
  add_new(root);
  add_init(root);
  add_build(root);
  add_run(root);
  add_ide(root);
  add_devices(root);
  add_test(root);
  add_report(root);
  add_compare(root);
  add_sanitize(root);
  add_debug(root);
  add_deploy(root);
  add_pull(root);
  add_sdk(root);
  add_check(root);
  add_compile(root);
  add_metadata(root);
  add_cache(root);
  add_reference(root);
}

} // namespace
} // namespace clforge::cli

int main(int argc, char** argv) {
  using namespace clforge;
  try {
    handle_interrupts();
    return static_cast<int>(cli::run_command_line(argc, argv, cli::add_subcommands));
  } catch (const OutputClosed&) {
    return static_cast<int>(cli::Exit::could_not_run);
  } catch (const std::exception& error) {
    print_error(error.what());
    return static_cast<int>(cli::Exit::could_not_run);
  }
}
