#pragma once

#include "base/descriptor.hpp"
#include "protocol/channel.hpp"

namespace clforge::agent {

// The channel to the command, over what were standard input and output. It moves both out of a
// driver's reach: what a driver or a kernel prints goes to standard error, and it reads nothing.
// The agent ends, with all that it started, as soon as the command's side closes, even while a
// kernel is running.
class StandardChannel final : public protocol::Channel {
public:
  StandardChannel();

private:
  std::size_t read_some(char* out, std::size_t size) override;
  std::size_t write_some(std::string_view bytes) override;

  Descriptor input_;
  Descriptor output_;
  // The input is a file, as under `clforge debug`. Nothing watches it, since gdb 13 reports an
  // error if a process ends while it is still resuming a second thread.
  bool is_recording_;
};

} // namespace clforge::agent
