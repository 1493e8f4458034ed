#pragma once

#include "protocol/channel.hpp"
#include "support/child.hpp"
#include "target/journal_file.hpp"

#include <functional>

namespace clforge {

class Target;

// The agent died, ran out of time or broke the protocol. It is of no further use.
class AgentLost : public Error {
public:
  AgentLost(std::string message, bool timed_out)
      : Error(std::move(message)), timed_out(timed_out) {}

  bool timed_out;
};

// The agent answered that it could not do what was asked.
class RequestFailed : public Error {
public:
  explicit RequestFailed(protocol::Failure failure)
      : Error(failure.message), failure(std::move(failure)) {}

  protocol::Failure failure;
};

// A running agent. Each request has a time limit, and throws `AgentLost` or `RequestFailed`; on a
// target also `ConnectionLost`.
class Agent final : private protocol::Channel {
public:
  // Gives the piece of an argument's content that starts at `offset`, of `protocol::piece_size`.
  using Supply = std::function<std::string_view(std::size_t argument, std::uint64_t offset)>;
  // Takes such a piece of an output.
  using Accept =
      std::function<void(std::size_t argument, std::uint64_t offset, std::string_view piece)>;

  // It runs on `target`, or else on this machine.
  explicit Agent(const Command& command, std::shared_ptr<Target> target = nullptr);

  protocol::Opened open(const protocol::Open& request, Seconds limit);
  protocol::Built build(const protocol::Build& request, Seconds limit);
  // The driver's binary of the program that was built last.
  std::string binary(Seconds limit);
  protocol::Launched launch(const protocol::Launch& request, Seconds limit, const Supply& supply,
                            const Accept& accept);

  // What the driver and its kernels printed since the last call.
  std::string take_output();
  // From now on, keeps this much of it.
  void keep_output(std::size_t limit) { output_ = CapturedOutput(limit); }
  // False once it is lost, or a request left it in an unknown state.
  bool is_usable() const { return usable_ && !(target_ && process_->wait_until({})); }
  // Whether the driver has leaked enough that a new agent is worth its start.
  bool is_bloated() const;

  // Where its findings go, if it has the built-in device with checks and nothing else takes them.
  std::unique_ptr<JournalFile> journal;

private:
  protocol::Built build_as_given(const protocol::Build& request, Seconds limit);
  void begin(const protocol::Message& request, Seconds limit, std::string_view activity);
  template <class Reply>
  Reply reply();
  void wait_for(const Descriptor& stream, short event);
  [[noreturn]] void report_death();
  std::size_t read_some(char* out, std::size_t size) override;
  std::size_t write_some(std::string_view bytes) override;

  std::shared_ptr<Target> target_;
  Pipe requests_;
  Pipe replies_;
  Pipe errors_;
  std::unique_ptr<Child> process_;
  CapturedOutput output_{16384};
  Seconds limit_{};
  Clock::time_point deadline_;
  std::string_view activity_;
  bool usable_ = true;
  Clock::time_point born_ = Clock::now();
  Clock::duration start_time_{};
  Clock::duration longest_build_{};
  std::uint64_t first_resident_bytes_ = 0;
  std::uint64_t resident_bytes_ = 0;
};

} // namespace clforge
