#include "agent/standard_channel.hpp"

#include <fcntl.h>
#include <poll.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <thread>

namespace clforge::agent {
namespace {

// A driver's exit handlers may hang or crash, and a driver may have a linker running.
[[noreturn]] void leave() {
  if (::getpgrp() == ::getpid())
    ::kill(0, SIGKILL);
  ::_exit(0);
}

std::size_t moved_or_leave(ssize_t count) {
  if (count <= 0)
    leave();
  return count;
}

} // namespace

StandardChannel::StandardChannel()
    : input_(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)),
      output_(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)),
      is_recording_(::lseek(input_.get(), 0, SEEK_END) > 0 &&
                    ::lseek(input_.get(), 0, SEEK_SET) == 0) {
  const Descriptor null(::open("/dev/null", O_RDONLY));
  ::dup2(null.get(), STDIN_FILENO);
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  std::signal(SIGPIPE, SIG_IGN);

  if (is_recording_)
    return;
  std::thread([input = input_.get()] {
    pollfd hangup = {input, POLLRDHUP, 0};
    TEMP_FAILURE_RETRY(::poll(&hangup, 1, -1));
    leave();
  }).detach();
}

std::size_t StandardChannel::read_some(char* out, std::size_t size) {
  const ssize_t count = TEMP_FAILURE_RETRY(::read(input_.get(), out, size));
  if (count == 0 && is_recording_)
    ::_exit(0);
  return moved_or_leave(count);
}

// What a request printed must reach the command before the reply does.
std::size_t StandardChannel::write_some(std::string_view bytes) {
  std::fflush(stdout);
  return moved_or_leave(TEMP_FAILURE_RETRY(::write(output_.get(), bytes.data(), bytes.size())));
}

} // namespace clforge::agent
