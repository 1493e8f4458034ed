#pragma once

#include "agent/launch.hpp"
#include "program/driver_build.hpp"
#include "program/store_budget.hpp"

#include <optional>

namespace clforge::agent {

// The agent's state between requests: the library, a context for each device that has been used,
// and the program that was built last.
class Session {
public:
  // Receives one request and answers it.
  void serve(protocol::Channel& channel);

private:
  struct Device {
    cl_device_id id;
    Handle<cl_context> context;
    Handle<cl_command_queue> queue;
  };

  protocol::Message answer(const protocol::Message& request);
  protocol::Opened open(const protocol::Open& request);
  protocol::Built build(const protocol::Build& request);
  protocol::Binary binary() const;
  void start_using(Device& device) const;

  std::optional<Library> library_;
  std::optional<StoreBudget> store_budget_;
  std::vector<Device> devices_;
  Device* current_ = nullptr;
  BuiltProgram program_;
};

} // namespace clforge::agent
