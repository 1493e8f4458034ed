#include "sanitize/debugger.hpp"

#include "base/text.hpp"
#include "device/settings.hpp"
#include "sanitize/subject.hpp"
#include "support/installation.hpp"
#include "target/builtin.hpp"
#include "testing/kernel/recording.hpp"

namespace clforge::sanitize {
namespace {

// gdb runs an agent that reads its requests from a file, so `run` works any number of times.
// Nobody steps through the agent, so gdb need not read its libraries' debug information.
std::vector<std::string> replay_arguments(const fs::path& file, const std::string& filter,
                                          const Variables& variables, const fs::path& recording) {
  require_launches(file);
  const Device device = select_devices({.variables = variables}, {builtin_name}).at(0);
  runner::record_launches(file, filter, project_options().for_file(file), device, recording);
  return {"-iex", "set debug-file-directory", "-ex",
          "set args <" + shell_quote(recording.native()) + " >/dev/null",
          installed_program("clforge-agent")};
}

} // namespace

ExitStatus run_debugger(const std::vector<std::string>& words, const std::string& filter,
                        const Variables& variables) {
  if (!find_program("gdb"))
    throw Error("cannot start gdb").because("it is not on PATH").hint("install it (Debian: gdb)");
  const ScratchFolder scratch;
  Command gdb = {{"gdb", "-q", "-ix", installed_data("clforge.gdb")}, {}, variables};
  std::vector<std::string> subject = words;
  if (names_kernel_file(words)) {
    subject = replay_arguments(words.front(), filter, variables, scratch.path() / "requests");
  } else if (!filter.empty()) {
    throw Error("`--filter` is for the tests of a file");
  } else if (const auto program = find_program(words.front())) {
    if (read_file_start(*program, 2) == "#!")
      throw Error("gdb cannot run the script " + in_quotes(words.front()))
          .hint("name its interpreter first, as in `clforge debug -- python3 blur.py`");
    subject.front() = program->lexically_normal();
    subject.insert(subject.begin(), "--args");
  } else {
    throw Error("cannot start " + in_quotes(words.front()))
        .because("it is no executable file, and not on PATH");
  }
  gdb.words.insert(gdb.words.end(), subject.begin(), subject.end());
  return run_in_foreground(gdb, [] {});
}

void run_for_debugger(const std::vector<std::string>& words, Variables variables) {
  variables.merge(program_variables());
  variables[device::debug_variable] = "1";
  replace_process({words, {}, variables});
}

} // namespace clforge::sanitize
