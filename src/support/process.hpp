#pragma once

#include "base/descriptor.hpp"
#include "base/files.hpp"
#include "support/interrupt.hpp"

#include <chrono>
#include <map>
#include <optional>
#include <vector>

namespace clforge {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Changes to the inherited environment. An empty optional removes the variable.
using Variables = std::map<std::string, std::optional<std::string>>;

// A program to start. No shell sees its words.
struct Command {
  std::vector<std::string> words;
  fs::path folder; // Empty for the current one.
  Variables variables;

  // The words as a user would type them into a POSIX shell.
  std::string text() const;
};

// One word, quoted for a POSIX shell where it needs that.
std::string shell_quote(std::string_view word);

// Looks for an executable as a shell would, on `search_path` or else on PATH.
std::optional<fs::path> find_program(std::string_view name,
                                     const std::optional<std::string>& search_path = {});

struct ExitStatus {
  int code = 0;   // Valid if `signal` is 0.
  int signal = 0; // The signal that ended the process.

  bool ok() const { return code == 0 && signal == 0; }
  // "exit status 3", "signal SIGSEGV (Segmentation fault)".
  std::string text() const;
};

struct Pipe {
  Pipe();
  Descriptor read_end;
  Descriptor write_end;
};

struct SpawnOptions {
  // Descriptors for the child's standard streams; the default is /dev/null.
  int input = -1;
  int output = -1;
  int errors = -1;
  // Stay in this process's group, so the child can ask for a password on the terminal. Only the
  // child itself can then be killed, not what it started.
  bool may_prompt = false;
  // Have the kernel kill the child when the starting thread ends, even by SIGKILL.
  bool ends_with_thread = false;
};

// A child in a process group of its own. Destruction kills the whole group. So does an interrupt,
// after SIGTERM has given it a moment to tidy up.
class Process {
public:
  // Throws if the program cannot be started.
  Process(const Command& command, const SpawnOptions& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { finish(); }

  pid_t id() const { return id_; }

  // Whether the child has ended by `deadline`.
  bool wait_until(Clock::time_point deadline) const;

  // Kills what is left of the group and says how the child ended.
  ExitStatus finish() noexcept;

private:
  // False if nothing of it is left.
  bool signal_group(int signal) const;
  void terminate() const;

  pid_t id_ = 0;
  bool has_group_;
  ExitStatus status_;
  std::optional<InterruptAction> on_interrupt_; // Empty once the child is reaped.
};

// Replaces this process with `command`. Returns only by throwing.
[[noreturn]] void replace_process(const Command& command);

} // namespace clforge
