#pragma once

#include "agent/library.hpp"
#include "protocol/channel.hpp"

namespace clforge::agent {

// Where a kernel runs.
struct Placement {
  const Library& api;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
};

// Takes a launch's data from `channel`, runs it, and sends the reply with the outputs. It takes all
// of the data whatever fails, so the channel stays in step.
void serve_launch(const Placement& where, cl_program program, const protocol::Launch& launch,
                  protocol::Channel& channel);

} // namespace clforge::agent
