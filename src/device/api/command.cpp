#include "device/api/command.hpp"

#include "device/core/callback_thread.hpp"

namespace clforge::device::api {

Command::Command(cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list,
                 cl_event* event)
    : queue_(find(queue, "command_queue")), event_(event) {
  require((wait_count == 0) == (wait_list == nullptr), CL_INVALID_EVENT_WAIT_LIST,
          "`num_events_in_wait_list` is {}, so `event_wait_list` must {}be null", wait_count,
          wait_list ? "" : "not ");
  for (cl_uint i = 0; i < wait_count; ++i) {
    const Name name("event_wait_list", i);
    wait_list_.push_back(find(wait_list[i], name, CL_INVALID_EVENT_WAIT_LIST));
    require_same_context(*wait_list_.back(), name, *queue_, "command_queue");
  }
}

void Command::submit(cl_command_type type, core::Event::Work work, bool blocks) const {
  const auto command = make<core::Event>(queue_, type, std::move(work));
  queue_->submit(command, wait_list_);
  if (blocks) {
    command->wait();
    core::await_callbacks();
    require_no_late_failure(*queue_);
  }
  if (command->has_ended() && !command->failure().empty())
    refuse(command->status(), "{}", command->failure());
  require(!blocks || command->status() == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
          "an event in `event_wait_list` ended with an error, so the command did not run");
  if (event_)
    *event_ = publish(command);
}

std::vector<std::shared_ptr<core::Event>> find_events(cl_uint num_events,
                                                      const cl_event* event_list) {
  require(num_events != 0, CL_INVALID_VALUE, "`num_events` must not be 0");
  require_pointer(event_list, "event_list");
  std::vector<std::shared_ptr<core::Event>> events;
  for (cl_uint i = 0; i < num_events; ++i) {
    events.push_back(find(event_list[i], {"event_list", i}));
    require_same_context(*events[i], {"event_list", i}, *events[0], {"event_list", 0});
  }
  return events;
}

void require_no_late_failure(core::Queue& queue) {
  const std::string failure = queue.take_late_failure();
  require(failure.empty(), CL_OUT_OF_RESOURCES, "an earlier command of `command_queue` failed: {}",
          failure);
}

} // namespace clforge::device::api
