#include "target/shell.hpp"

#include "base/text.hpp"
#include "protocol/file_steps.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <array>
#include <csignal>

namespace clforge {
namespace {

using namespace std::chrono_literals;
using Kind = TargetAddress::Kind;

// Long enough to type a password.
constexpr Seconds answer_limit{120};

// A login script may print before the first answer, so each starts with a mark.
constexpr std::string_view mark = "clforge-says ";

constexpr const char* first_script = R"sh({
say() { printf '\nclforge-says %s\n' "$*"; }
system=$(uname -s) home=${XDG_DATA_HOME:-$HOME/.local/share}/clforge/target
if [ -e /system/bin/linker64 ] || [ -e /system/bin/linker ]; then
  system=Android home=/data/local/tmp/clforge-$(id -u)
  export XDG_CACHE_HOME="$home/cache"
fi
home=${CLFORGE_TARGET_FOLDER:-$home}
(umask 077 && mkdir -p -- "$home/kept") && [ -O "$home" ] && home=$(cd -- "$home" && pwd) || {
  echo "cannot use the folder $home; set CLFORGE_TARGET_FOLDER on the target" >&2
  exit 1
}
say "$system" "$(uname -m)"
}
)sh";

constexpr const char* second_script = R"({{
agent=$home/kept/{folder}/clforge-agent
is_whole() {{ [ -f "$1" ] && [ $(wc -c <"$1") -eq {size} ]; }}
if {must_send} || ! is_whole "$agent"; then
  mkdir -p "$home/kept/{folder}" && say send && head -c {size} >"$agent.{run}" &&
    is_whole "$agent.{run}" && chmod 755 "$agent.{run}" && mv -f "$agent.{run}" "$agent" || exit 1
fi
say ready
exec {emulator} "$agent" station "$home" {run}
}}
)";

} // namespace

TargetShell::TargetShell(const TargetAddress& address, std::stop_token stop)
    : address_(address), stop_(std::move(stop)),
      process_({address.shell}, {.input = input_.read_end.get(),
                                 .output = output_.write_end.get(),
                                 .errors = errors_.write_end.get(),
                                 .may_prompt = address.kind == Kind::ssh}) {
  input_.read_end.close();
  output_.write_end.close();
  errors_.write_end.close();
  ::fcntl(input_.write_end.get(), F_SETFL, O_NONBLOCK);
  // Killed outright, srun would leave its job behind, and a local station its programs.
  on_interrupt_.emplace([this] {
    ::kill(process_.id(), SIGTERM);
    process_.wait_until(Clock::now() + 3s);
  });
  try {
    write(first_script);
    const std::vector<std::string> answer = next_answer();
    if (answer.size() != 2 || (answer[0] != "Linux" && answer[0] != "Android"))
      throw Error("cannot use " + in_quotes(address.name))
          .because("it runs " + in_quotes(join(answer, " ")) + ", and a target must run Linux");
    machine_ = {answer[1], answer[0] == "Android"};
  } catch (const Error&) {
    end();
    throw;
  }
}

TargetShell::~TargetShell() {
  end();
}

// A shell or a station leaves when its input closes. A job that is still queued has neither.
void TargetShell::end() {
  input_.write_end.close();
  if (!process_.wait_until(Clock::now() + (machine_.architecture.empty() ? 200ms : 3s))) {
    ::kill(process_.id(), SIGTERM);
    process_.wait_until(Clock::now() + 3s);
  }
  on_interrupt_.reset();
  process_.finish();
}

TargetShell::Streams TargetShell::start_station(const AgentFile& agent, const std::string& run,
                                                bool must_send) {
  write(fmt::format(
      fmt::runtime(second_script), fmt::arg("size", fs::file_size(agent.file)),
      fmt::arg("folder", protocol::hash_in(protocol::signature_of(fs::canonical(agent.file)))),
      fmt::arg("must_send", must_send), fmt::arg("run", run),
      fmt::arg("emulator", Command{agent.emulator}.text())));
  const bool sends = next_answer() == std::vector<std::string>{"send"};
  if (sends) {
    write(read_file(agent.file, std::size_t{1} << 30));
    next_answer();
  }
  return {std::move(output_.read_end), std::move(input_.write_end), sends};
}

std::string TargetShell::last_words() {
  end();
  collect_messages();
  const std::string text(trim(replace_all(told_ + messages_.take(), "\r", "")));
  return text.empty()
             ? fmt::format("`{}` ended with {}", address_.shell.front(), process_.finish().text())
             : text;
}

void TargetShell::write(std::string_view bytes) {
  while (!bytes.empty()) {
    wait_for(input_.write_end, POLLOUT);
    const ssize_t sent = ::write(input_.write_end.get(), bytes.data(), bytes.size());
    if (sent < 0 && errno != EAGAIN && errno != EINTR)
      fail();
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

// A byte at a time, because the station's frames follow the last answer.
std::vector<std::string> TargetShell::next_answer() {
  std::string line;
  for (std::size_t count = 0; count < 65536; ++count) {
    wait_for(output_.read_end, POLLIN);
    char byte = 0;
    if (TEMP_FAILURE_RETRY(::read(output_.read_end.get(), &byte, 1)) <= 0)
      fail();
    if (byte != '\n')
      line += byte;
    else if (line.starts_with(mark))
      return words(line.substr(mark.size()));
    else
      line.clear();
  }
  throw Error("cannot use " + in_quotes(address_.name))
      .because("its login prints more than 64 KiB before it starts a shell");
}

void TargetShell::wait_for(const Descriptor& stream, short event) {
  const auto start = Clock::now();
  while (true) {
    std::array<pollfd, 2> ready = {{{stream.get(), event, 0}, {errors_.read_end.get(), POLLIN, 0}}};
    ::poll(ready.data(), ready.size(), 100);
    if (ready[1].revents)
      messages_.read_from(errors_.read_end);
    if (ready[0].revents)
      return;
    if ((stop_.stop_requested() && machine_.architecture.empty()) || process_.wait_until({}))
      fail();
    // Slurm may keep a job waiting for as long as it likes, and srun says why.
    if (address_.kind == Kind::slurm && Clock::now() > start + 2s)
      print_to_stderr(messages_.take());
    if (address_.kind != Kind::slurm && Clock::now() > start + answer_limit) {
      told_ = fmt::format("it gave no answer in {:g} s\n", answer_limit.count());
      fail();
    }
  }
}

void TargetShell::fail() {
  throw Error("cannot reach " + in_quotes(address_.name)).because(last_words()).hint(address_.hint);
}

} // namespace clforge
