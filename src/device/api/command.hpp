#pragma once

#include "device/api/handles.hpp"
#include "device/core/queue.hpp"

namespace clforge::device::api {

// The arguments that all clEnqueue functions share.
class Command {
public:
  // Checks the command-queue and the wait list.
  Command(cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list, cl_event* event);

  // Finds an object, which must be of the command-queue's context.
  template <class Handle>
  auto use(Handle handle, Name name) const {
    auto object = find(handle, name);
    require_same_context(*object, name, *queue_, "command_queue");
    return object;
  }

  // `work` must hold the objects that it needs. If it runs at once and fails, so does the call.
  void submit(cl_command_type type, core::Event::Work work, bool blocks = false) const;

private:
  std::shared_ptr<core::Queue> queue_;
  std::vector<std::shared_ptr<core::Event>> wait_list_;
  cl_event* event_;
};

// The `event_list` of a call that waits: at least one event, all of one context.
std::vector<std::shared_ptr<core::Event>> find_events(cl_uint num_events,
                                                      const cl_event* event_list);

// Refuses if a command of the queue failed when no call was there to say so.
void require_no_late_failure(core::Queue& queue);

} // namespace clforge::device::api
