#include "support/process.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

namespace clforge {
namespace {

Error cannot_start(const Command& command, std::string cause) {
  return Error(fmt::format("cannot start `{}`", command.words.at(0))).because(std::move(cause));
}

// All that `execve` needs, made before the fork because a forked child may not allocate.
class Image {
public:
  explicit Image(const Command& command) : folder_(command.folder), words_(command.words) {
    const auto path = command.variables.find("PATH");
    const auto found =
        contains(words_.at(0), "/")
            ? fs::path(words_[0])
            : find_program(words_[0],
                           path == command.variables.end() ? std::nullopt : path->second);
    if (!found)
      throw cannot_start(command, "it is not on PATH").hint("install it, or add it to PATH");
    program_ = *found;

    for (char** entry = environ; *entry; ++entry)
      if (!command.variables.contains(std::string(*entry, std::strcspn(*entry, "="))))
        variables_.emplace_back(*entry);
    for (const auto& [name, value] : command.variables)
      if (value)
        variables_.push_back(name + "=" + *value);
    argv_ = pointers(words_);
    envp_ = pointers(variables_);
  }

  // Returns, with `errno` set, only if it fails.
  void execute() const {
    sigset_t none;
    ::sigemptyset(&none);
    ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    if (folder_.empty() || ::chdir(folder_.c_str()) == 0)
      ::execve(program_.c_str(), argv_.data(), envp_.data());
  }

private:
  static std::vector<char*> pointers(std::vector<std::string>& strings) {
    std::vector<char*> result(strings.size() + 1);
    std::transform(strings.begin(), strings.end(), result.begin(),
                   [](std::string& text) { return text.data(); });
    return result;
  }

  fs::path program_;
  fs::path folder_;
  std::vector<std::string> words_;
  std::vector<std::string> variables_;
  std::vector<char*> argv_;
  std::vector<char*> envp_;
};

[[noreturn]] void become_child(const Image& image, const SpawnOptions& options, int report) {
  if (!options.may_prompt)
    ::setpgid(0, 0);
  if (options.ends_with_thread)
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int null = ::open("/dev/null", O_RDWR | O_CLOEXEC);
  int stream = 0;
  for (const int source : {options.input, options.output, options.errors})
    ::dup2(source < 0 ? null : source, stream++);
  image.execute();
  const int cause = errno;
  [[maybe_unused]] const auto written = ::write(report, &cause, sizeof cause);
  ::_exit(127);
}

} // namespace

std::string Command::text() const {
  std::vector<std::string> quoted(words.size());
  std::transform(words.begin(), words.end(), quoted.begin(), shell_quote);
  return join(quoted, " ");
}

std::string shell_quote(std::string_view word) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || contains("_-+=/.,:@%", {&c, 1});
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain))
    return std::string(word);
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::optional<fs::path> find_program(std::string_view name,
                                     const std::optional<std::string>& search_path) {
  const std::string folders =
      contains(name, "/") ? "." : search_path.value_or(environment_variable("PATH"));
  for (const std::string_view folder : split(folders, ':')) {
    const fs::path candidate = fs::path(folder) / name;
    if (is_file(candidate) && ::access(candidate.c_str(), X_OK) == 0)
      return fs::absolute(candidate);
  }
  return std::nullopt;
}

std::string ExitStatus::text() const {
  if (signal == 0)
    return fmt::format("exit status {}", code);
  const char* name = ::sigabbrev_np(signal);
  return name ? fmt::format("signal SIG{} ({})", name, ::sigdescr_np(signal))
              : fmt::format("signal {}", signal);
}

Pipe::Pipe() {
  std::array<int, 2> ends = {};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw Error("cannot make a pipe").because(errno_text()).hint("use fewer jobs, with `-j`");
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
}

Process::Process(const Command& command, const SpawnOptions& options)
    : has_group_(!options.may_prompt) {
  const Image image(command);
  const auto lock = hold_interrupts();
  Pipe report;
  id_ = ::fork();
  if (id_ == 0)
    become_child(image, options, report.write_end.get());
  if (id_ < 0)
    throw cannot_start(command, errno_text());
  on_interrupt_.emplace([this] { terminate(); });

  // The pipe closes without a word when `execve` succeeds.
  report.write_end.close();
  int cause = 0;
  if (TEMP_FAILURE_RETRY(::read(report.read_end.get(), &cause, sizeof cause)) > 0) {
    finish();
    throw cannot_start(command, std::generic_category().message(cause));
  }
}

bool Process::wait_until(Clock::time_point deadline) const {
  // The child stays unreaped, which keeps its id from being reused before `finish` kills its group.
  while (on_interrupt_) {
    siginfo_t info = {};
    if (::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0)
      break;
    if (Clock::now() >= deadline)
      return false;
    // Before Linux 5.3 there is no such descriptor, and this only sleeps.
    const Descriptor child(static_cast<int>(::syscall(SYS_pidfd_open, id_, 0)));
    pollfd ending = {child.get(), POLLIN, 0};
    ::poll(&ending, 1, 10);
  }
  return true;
}

ExitStatus Process::finish() noexcept {
  if (on_interrupt_) {
    {
      const auto not_during_interrupt = hold_interrupts();
      signal_group(SIGKILL);
    }
    siginfo_t info = {};
    TEMP_FAILURE_RETRY(::waitid(P_PID, id_, &info, WEXITED | WNOWAIT));
    on_interrupt_.reset();
    ::waitpid(id_, nullptr, 0);
    (info.si_code == CLD_EXITED ? status_.code : status_.signal) = info.si_status;
  }
  return status_;
}

bool Process::signal_group(int signal) const {
  return ::kill(has_group_ ? -id_ : id_, signal) == 0;
}

// Killed outright, a compiler leaves its temporary files, make a truncated output that looks up to
// date, and Ninja its compilers, which are in groups of their own.
void Process::terminate() const {
  using namespace std::chrono_literals;
  signal_group(SIGTERM);
  for (const auto deadline = Clock::now() + 500ms; Clock::now() < deadline;) {
    ::waitpid(id_, nullptr, WNOHANG);
    if (!signal_group(0))
      return;
    std::this_thread::sleep_for(1ms);
  }
  signal_group(SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

void replace_process(const Command& command) {
  Image(command).execute();
  throw cannot_start(command, errno_text());
}

} // namespace clforge
