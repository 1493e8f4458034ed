#pragma once

#include "device/core/event.hpp"

#include <span>
#include <unordered_map>

namespace clforge::device::core {

// A command-queue. It holds only the commands that have not ended.
class Queue final : public Object {
public:
  Queue(std::shared_ptr<Context> context, cl_command_queue_properties flags,
        std::vector<cl_queue_properties> properties)
      : Object(std::move(context)), flags(flags), properties(std::move(properties)) {}

  const cl_command_queue_properties flags;
  const std::vector<cl_queue_properties> properties; // As the application listed them.

  // Runs the command now if it can, and with it all that then becomes free to run.
  void submit(const std::shared_ptr<Event>& command,
              std::span<const std::shared_ptr<Event>> wait_list);
  // Waits for the commands submitted so far.
  void finish();

  // Why a command failed after `submit` had returned, once; or nothing. A program that keeps no
  // events would otherwise never learn that its results are wrong.
  std::string take_late_failure();

private:
  friend class Event;
  void forget(const Event& ended);

  struct Pending {
    std::shared_ptr<Event> event;
    bool is_late; // It could not run when it was submitted.
  };

  std::unordered_map<const Event*, Pending> pending_;
  Event* gate_ = nullptr; // The pending command that all later ones must follow.
  std::string late_failure_;
};

} // namespace clforge::device::core
