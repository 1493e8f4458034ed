#include "base/text.hpp"
#include "cli/subcommands.hpp"
#include "support/interrupt.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <unistd.h>

namespace clforge::cli {
namespace {

// In the order of the help.
void add_subcommands(Subcommand root) {
  add_new(root);
  add_init(root);
  add_build(root);
  add_run(root);
  add_ide(root);
  add_doctor(root);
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

// Otherwise the next file to be opened would become a standard stream that the caller closed.
// Writing to it still fails.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (::fcntl(stream, F_GETFD) < 0)
      ::open("/dev/null", O_RDONLY);
}

Exit run(int argc, char** argv) {
  try {
    fill_closed_streams();
    handle_interrupts();
    return run_command_line(argc, argv, add_subcommands);
  } catch (const OutputClosed&) {
    return Exit::could_not_run;
  } catch (const fs::filesystem_error& error) {
    const fs::path& path = error.path1();
    print_error(Error("cannot use " + (path.empty() ? "the working or the temporary folder"
                                                    : in_quotes(path.native())))
                    .because(error.code().message())
                    .what());
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return Exit::could_not_run;
}

} // namespace
} // namespace clforge::cli

int main(int argc, char** argv) {
  return static_cast<int>(clforge::cli::run(argc, argv));
}
