#include "support/run.hpp"

#include "support/child.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>

namespace clforge {

using namespace std::chrono_literals;

void CapturedOutput::read_from(Descriptor& source) {
  std::array<char, 65536> block;
  const ssize_t got = TEMP_FAILURE_RETRY(::read(source.get(), block.data(), block.size()));
  if (got <= 0)
    return source.close();
  text_.append(block.data(), got);
  if (text_.size() > 2 * limit_) {
    dropped_ += text_.size() - limit_;
    text_.erase(limit_ / 2, text_.size() - limit_);
  }
}

void CapturedOutput::drain(Descriptor& source) {
  // Bounded, because a writer may be refilling the pipe.
  for (int reads = 0; source && reads < 32; ++reads) {
    pollfd ready = {source.get(), POLLIN, 0};
    if (::poll(&ready, 1, 0) <= 0)
      break;
    read_from(source);
  }
}

std::string CapturedOutput::take() {
  if (dropped_ > 0)
    text_.insert(limit_ / 2, fmt::format("\n[{} bytes left out]\n", std::exchange(dropped_, 0)));
  return std::exchange(text_, {});
}

int poll_timeout(Clock::time_point deadline, std::chrono::milliseconds at_most) {
  const auto left = std::min<Clock::duration>(deadline - Clock::now(), at_most);
  return static_cast<int>(
      std::max(std::chrono::ceil<std::chrono::milliseconds>(left), 0ms).count());
}

RunResult run(const Command& command, const RunOptions& options) {
  return run_with(start_here, command, options);
}

RunResult run_with(const Starter& start, const Command& command, const RunOptions& options) {
  Descriptor log;
  if (!options.log.empty()) {
    log = Descriptor(::open(options.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
    if (!log) {
      const std::string cause = errno_text();
      throw Error(fmt::format("cannot write `{}`", options.log.native())).because(cause);
    }
  }
  Pipe input;
  Pipe output;
  Pipe errors;
  const int output_end = log ? log.get() : output.write_end.get();
  const auto child =
      start(command, {.input = input.read_end.get(),
                      .output = output_end,
                      .errors = log || options.merge_errors ? output_end : errors.write_end.get(),
                      .may_prompt = options.may_prompt,
                      .ends_with_thread = true});
  input.read_end.close();
  output.write_end.close();
  errors.write_end.close();
  ::fcntl(input.write_end.get(), F_SETFL, O_NONBLOCK);

  const auto deadline = options.timeout
                            ? Clock::now() + std::chrono::ceil<Clock::duration>(*options.timeout)
                            : Clock::time_point::max();
  CapturedOutput kept_output(options.output_limit);
  CapturedOutput kept_errors(options.output_limit);
  std::string_view unsent = options.input;

  // The child's end is checked too, because something that it started may hold the pipes open.
  while (Clock::now() < deadline && !child->wait_until({})) {
    if (unsent.empty())
      input.write_end.close();
    if (!input.write_end && !output.read_end && !errors.read_end)
      break;
    std::array<pollfd, 3> ready = {{{input.write_end.get(), POLLOUT, 0},
                                    {output.read_end.get(), POLLIN, 0},
                                    {errors.read_end.get(), POLLIN, 0}}};
    ::poll(ready.data(), ready.size(), poll_timeout(deadline, 50ms));
    if (ready[0].revents) {
      const ssize_t sent = ::write(input.write_end.get(), unsent.data(), unsent.size());
      if (sent >= 0 || errno != EAGAIN)
        unsent.remove_prefix(sent < 0 ? unsent.size() : sent);
    }
    if (ready[1].revents)
      kept_output.read_from(output.read_end);
    if (ready[2].revents)
      kept_errors.read_from(errors.read_end);
  }

  RunResult result;
  result.timed_out = !child->wait_until(deadline);
  result.status = child->finish();
  kept_output.drain(output.read_end);
  kept_errors.drain(errors.read_end);
  result.output = kept_output.take();
  result.errors = kept_errors.take();
  return result;
}

} // namespace clforge
