#pragma once

#include "support/run.hpp"
#include "target/address.hpp"

#include <stop_token>

namespace clforge {

// What a target's shell says that it runs on.
struct Machine {
  std::string architecture; // As `uname -m` has it.
  bool is_android = false;

  bool operator==(const Machine&) const = default;
};

// An agent on this machine that was built for a target, and the emulator that it needs there.
struct AgentFile {
  fs::path file;
  std::vector<std::string> emulator;
};

// A shell on a target, which receives the agent if it lacks it and then becomes the station.
//
// The scripts go through its standard input, so no login shell parses them. Each side writes only
// when the other has answered, so nothing that reads ahead takes what is meant for the next.
class TargetShell {
public:
  // Throws if the target cannot be reached, or `stop` is requested while it waits.
  TargetShell(const TargetAddress& address, std::stop_token stop);
  ~TargetShell();

  const Machine& machine() const { return machine_; }

  // Returns the streams from and to the station, and whether the agent had to be sent.
  struct Streams {
    Descriptor from;
    Descriptor to;
    bool sent_agent;
  };
  Streams start_station(const AgentFile& agent, const std::string& run, bool must_send);

  // Keeps ssh, adb or srun from blocking on their messages.
  void collect_messages() { messages_.drain(errors_.read_end); }
  // Ends it, and gives those messages.
  std::string last_words();

private:
  void write(std::string_view bytes);
  std::vector<std::string> next_answer();
  void wait_for(const Descriptor& stream, short event);
  [[noreturn]] void fail();
  void end();

  TargetAddress address_;
  std::stop_token stop_;
  Pipe input_;
  Pipe output_;
  Pipe errors_;
  Process process_;
  std::optional<InterruptAction> on_interrupt_;
  CapturedOutput messages_{4096};
  std::string told_;
  Machine machine_;
};

} // namespace clforge
