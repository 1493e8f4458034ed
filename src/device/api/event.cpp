#include "device/api/answer.hpp"
#include "device/api/command.hpp"
#include "device/core/callback_thread.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

cl_event clCreateUserEvent(cl_context context, cl_int* errcode_ret) {
  return create(__func__, errcode_ret,
                [&] { return publish(make<core::Event>(find(context, "context"))); });
}

cl_int clSetUserEventStatus(cl_event handle, cl_int execution_status) {
  return guard(__func__, [&] {
    const auto event = find(handle, "event");
    require(!event->queue, CL_INVALID_EVENT, "`event` belongs to a command, and is no user event");
    require(execution_status <= CL_COMPLETE, CL_INVALID_VALUE,
            "`execution_status` {} is neither CL_COMPLETE nor negative", execution_status);
    require(event->settle(execution_status), CL_INVALID_OPERATION,
            "`event` already has its final status");
  });
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event* event_list) {
  return guard(__func__, [&] {
    const auto events = find_events(num_events, event_list);
    for (const auto& event : events)
      event->wait();
    core::await_callbacks();
    for (std::size_t i = 0; i < events.size(); ++i)
      require(events[i]->status() == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
              "`event_list[{}]` ended with the error {}{}{}", i, events[i]->status(),
              events[i]->failure().empty() ? "" : ": ", events[i]->failure());
  });
}

cl_int clSetEventCallback(cl_event handle, cl_int trigger,
                          void(CL_CALLBACK* pfn_notify)(cl_event, cl_int, void*), void* user_data) {
  return guard(__func__, [&] {
    const auto event = find(handle, "event");
    require(pfn_notify != nullptr, CL_INVALID_VALUE, "`pfn_notify` must not be null");
    require(trigger == CL_SUBMITTED || trigger == CL_RUNNING || trigger == CL_COMPLETE,
            CL_INVALID_VALUE,
            "`command_exec_callback_type` {} is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE",
            trigger);
    event->on_status(trigger, [=](cl_int status) { pfn_notify(handle, status, user_data); });
  });
}

cl_int clRetainEvent(cl_event event) {
  return retain(__func__, event, "event");
}

cl_int clReleaseEvent(cl_event event) {
  return release(__func__, event, "event");
}

cl_int clGetEventInfo(cl_event handle, cl_event_info query, size_t size, void* value,
                      size_t* size_ret) {
  return guard(__func__, [&] {
    const auto event = find(handle, "event");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_EVENT_COMMAND_QUEUE:
      return answer.value<cl_command_queue>(handle_of(event->queue));
    case CL_EVENT_CONTEXT:
      return answer.value<cl_context>(handle_of(event->context()));
    case CL_EVENT_COMMAND_TYPE:
      return answer.value<cl_command_type>(event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return answer.value<cl_int>(event->status());
    case CL_EVENT_REFERENCE_COUNT:
      return answer.value<cl_uint>(reference_count(*event));
    default:
      unknown_query(query);
    }
  });
}

cl_int clGetEventProfilingInfo(cl_event handle, cl_profiling_info query, size_t size, void* value,
                               size_t* size_ret) {
  return guard(__func__, [&] {
    const auto event = find(handle, "event");
    require(event->queue != nullptr, CL_PROFILING_INFO_NOT_AVAILABLE,
            "`event` is a user event, which has no times");
    require(event->queue->flags & CL_QUEUE_PROFILING_ENABLE, CL_PROFILING_INFO_NOT_AVAILABLE,
            "the command-queue of `event` was made without CL_QUEUE_PROFILING_ENABLE");
    require(event->status() == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE,
            "`event` has no times until its status is CL_COMPLETE");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_PROFILING_COMMAND_QUEUED:
      return answer.value<cl_ulong>(event->times().queued);
    case CL_PROFILING_COMMAND_SUBMIT:
      return answer.value<cl_ulong>(event->times().submitted);
    case CL_PROFILING_COMMAND_START:
      return answer.value<cl_ulong>(event->times().started);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE:
      return answer.value<cl_ulong>(event->times().ended);
    default:
      unknown_query(query);
    }
  });
}
