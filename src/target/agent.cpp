#include "target/agent.hpp"

#include "target/remote_sources.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>

#include <array>

namespace clforge {

using namespace std::chrono_literals;

Agent::Agent(const Command& command, std::shared_ptr<Target> target) : target_(std::move(target)) {
  const SpawnOptions streams = {.input = requests_.read_end.get(),
                                .output = replies_.write_end.get(),
                                .errors = errors_.write_end.get()};
  process_ = target_ ? target_->start(command, streams) : start_here(command, streams);
  requests_.read_end.close();
  replies_.write_end.close();
  errors_.write_end.close();
  ::fcntl(requests_.write_end.get(), F_SETFL, O_NONBLOCK);
}

protocol::Opened Agent::open(const protocol::Open& request, Seconds limit) {
  begin(request, limit, "starting");
  auto opened = reply<protocol::Opened>();
  start_time_ = Clock::now() - born_;
  return opened;
}

protocol::Built Agent::build(const protocol::Build& request, Seconds limit) {
  if (!target_ || !target_->is_remote() || request.sources.empty())
    return build_as_given(request, limit);
  if (const auto inlined = with_includes_inlined(request)) {
    try {
      return build_as_given(*inlined, limit);
    } catch (const RequestFailed& failed) {
      if (!usable_ || !lacks_an_include(failed.message()))
        throw;
    }
  }
  return build_as_given(with_folders_sent(request, *target_), limit);
}

protocol::Built Agent::build_as_given(const protocol::Build& request, Seconds limit) {
  const auto start = Clock::now();
  begin(request, limit, "building the program");
  auto built = reply<protocol::Built>();
  longest_build_ = std::max(longest_build_, Clock::now() - start);
  resident_bytes_ = built.resident_bytes;
  if (first_resident_bytes_ == 0)
    first_resident_bytes_ = resident_bytes_;
  return built;
}

std::string Agent::binary(Seconds limit) {
  begin(protocol::GetBinary{}, limit, "making the binary");
  return reply<protocol::Binary>().bytes;
}

protocol::Launched Agent::launch(const protocol::Launch& request, Seconds limit,
                                 const Supply& supply, const Accept& accept) {
  const std::vector<protocol::Argument>& arguments = request.arguments;
  begin(request, limit, "running the kernel");
  for (std::size_t i = 0; i < arguments.size(); ++i)
    for (std::uint64_t offset = 0; arguments[i].has_content() && offset < arguments[i].size;
         offset += protocol::max_data_size)
      send_data(supply(i, offset));
  auto launched = reply<protocol::Launched>();

  usable_ = false;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    for (std::uint64_t offset = 0; arguments[i].is_output && offset < arguments[i].size;
         offset += protocol::max_data_size)
      accept(i, offset, receive_data(protocol::piece_size(arguments[i].size, offset)));
  // What wrote past one buffer may have written past its guard too.
  usable_ = launched.overruns.empty();
  return launched;
}

std::string Agent::take_output() {
  output_.drain(errors_.read_end);
  return output_.take();
}

// A new agent must start and warm up its compiler, which the longest build stands for. A small leak
// is let be until that costs a few percent of this one's life.
bool Agent::is_bloated() const {
  const bool is_cheap_to_replace = Clock::now() - born_ > 20 * (start_time_ + longest_build_);
  const std::uint64_t allowance = std::uint64_t{is_cheap_to_replace ? 12U : 192U} << 20;
  return resident_bytes_ > first_resident_bytes_ + allowance;
}

// Until the reply is whole the two sides are out of step, so an exception leaves it unusable.
void Agent::begin(const protocol::Message& request, Seconds limit, std::string_view activity) {
  usable_ = false;
  limit_ = limit;
  deadline_ = Clock::now() + std::chrono::ceil<Clock::duration>(limit);
  activity_ = activity;
  send(request);
}

template <class Reply>
Reply Agent::reply() {
  protocol::Message message;
  try {
    message = receive();
  } catch (const AgentLost&) {
    throw;
  } catch (const ConnectionLost&) {
    throw;
  } catch (const Error& error) {
    throw AgentLost(error.what(), false);
  }
  if (auto* failure = std::get_if<protocol::Failure>(&message)) {
    usable_ = !failure->needs_restart;
    throw RequestFailed(std::move(*failure));
  }
  if (!std::holds_alternative<Reply>(message))
    throw AgentLost("the agent's reply does not fit the request", false);
  usable_ = true;
  return std::get<Reply>(std::move(message));
}

// The process is checked too, because something that the driver forked may hold the pipes open.
void Agent::wait_for(const Descriptor& stream, short event) {
  while (true) {
    std::array<pollfd, 2> ready = {{{stream.get(), event, 0}, {errors_.read_end.get(), POLLIN, 0}}};
    ::poll(ready.data(), ready.size(), poll_timeout(deadline_, 200ms));
    if (ready[1].revents)
      output_.read_from(errors_.read_end);
    if (ready[0].revents)
      return;
    if (process_->wait_until({}))
      report_death();
    if (Clock::now() >= deadline_) {
      process_->finish();
      throw AgentLost(
          fmt::format("the driver was still {} after {:g} s", activity_, limit_.count()), true);
    }
  }
}

void Agent::report_death() {
  process_->wait_until(Clock::now() + 2s);
  throw AgentLost(fmt::format("the driver's process ended with {} while {}",
                              process_->finish().text(), activity_),
                  false);
}

std::size_t Agent::read_some(char* out, std::size_t size) {
  wait_for(replies_.read_end, POLLIN);
  const ssize_t got = TEMP_FAILURE_RETRY(::read(replies_.read_end.get(), out, size));
  if (got <= 0)
    report_death();
  return got;
}

std::size_t Agent::write_some(std::string_view bytes) {
  while (true) {
    const ssize_t sent = ::write(requests_.write_end.get(), bytes.data(), bytes.size());
    if (sent > 0)
      return sent;
    if (errno != EAGAIN && errno != EINTR)
      report_death();
    wait_for(requests_.write_end, POLLOUT);
  }
}

} // namespace clforge
