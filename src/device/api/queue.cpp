#include "device/api/answer.hpp"
#include "device/api/command.hpp"
#include "device/core/callback_thread.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

constexpr cl_command_queue_properties host_flags =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

void require_known(cl_command_queue_properties flags, cl_command_queue_properties known) {
  require(!(flags & ~known), CL_INVALID_VALUE,
          "`properties` has the bits {:#x}, which are no flags of a command-queue", flags & ~known);
}

} // namespace

cl_command_queue clCreateCommandQueue(cl_context handle, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto context = find(handle, "context");
    require_device(device, "device");
    require_known(properties, host_flags);
    return publish(make<core::Queue>(context, properties, std::vector<cl_queue_properties>()));
  });
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context handle, cl_device_id device,
                                                    const cl_queue_properties* properties,
                                                    cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const auto context = find(handle, "context");
    require_device(device, "device");
    const auto list = property_list(properties, CL_INVALID_VALUE);
    cl_command_queue_properties flags = 0;
    bool has_size = false;
    for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
      require(list[i] == CL_QUEUE_PROPERTIES || list[i] == CL_QUEUE_SIZE, CL_INVALID_VALUE,
              "`properties` names {:#x}, which is no property of a command-queue", list[i]);
      if (list[i] == CL_QUEUE_SIZE)
        has_size = true;
      else
        flags = list[i + 1];
    }
    require_known(flags, host_flags | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT);
    if (flags & CL_QUEUE_ON_DEVICE) {
      require(flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_INVALID_VALUE,
              "CL_QUEUE_ON_DEVICE in `properties` needs CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE");
      refuse(CL_INVALID_QUEUE_PROPERTIES,
             "`properties` has CL_QUEUE_ON_DEVICE, and this device has no device-side enqueue");
    }
    require(!has_size && !(flags & CL_QUEUE_ON_DEVICE_DEFAULT), CL_INVALID_VALUE,
            "CL_QUEUE_SIZE and CL_QUEUE_ON_DEVICE_DEFAULT in `properties` need CL_QUEUE_ON_DEVICE");
    return publish(make<core::Queue>(context, flags, list));
  });
}

cl_int clRetainCommandQueue(cl_command_queue command_queue) {
  return retain(__func__, command_queue, "command_queue");
}

cl_int clReleaseCommandQueue(cl_command_queue command_queue) {
  return release(__func__, command_queue, "command_queue");
}

cl_int clGetCommandQueueInfo(cl_command_queue handle, cl_command_queue_info query, size_t size,
                             void* value, size_t* size_ret) {
  return guard(__func__, [&] {
    const auto queue = find(handle, "command_queue");
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_QUEUE_CONTEXT:
      return answer.value<cl_context>(handle_of(queue->context()));
    case CL_QUEUE_DEVICE:
      return answer.value<cl_device_id>(the_device());
    case CL_QUEUE_REFERENCE_COUNT:
      return answer.value<cl_uint>(reference_count(*queue));
    case CL_QUEUE_PROPERTIES:
      return answer.value<cl_command_queue_properties>(queue->flags);
    case CL_QUEUE_PROPERTIES_ARRAY:
      return answer.list(queue->properties);
    case CL_QUEUE_DEVICE_DEFAULT:
      return answer.value<cl_command_queue>(nullptr);
    case CL_QUEUE_SIZE:
      refuse(CL_INVALID_COMMAND_QUEUE,
             "`command_queue` is a host queue, so it has no CL_QUEUE_SIZE");
    default:
      unknown_query(query);
    }
  });
}

// No command waits for a flush.
cl_int clFlush(cl_command_queue command_queue) {
  return guard(__func__, [&] { find(command_queue, "command_queue"); });
}

cl_int clFinish(cl_command_queue command_queue) {
  return guard(__func__, [&] {
    const auto queue = find(command_queue, "command_queue");
    queue->finish();
    core::await_callbacks();
    require_no_late_failure(*queue);
  });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint wait_count,
                                   const cl_event* wait_list, cl_event* event) {
  return guard(__func__,
               [&] { Command(queue, wait_count, wait_list, event).submit(CL_COMMAND_MARKER, {}); });
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint wait_count,
                                    const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    Command(queue, wait_count, wait_list, event).submit(CL_COMMAND_BARRIER, {});
  });
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, 0, nullptr, event);
    require_pointer(event, "event");
    command.submit(CL_COMMAND_MARKER, {});
  });
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
  return guard(__func__,
               [&] { Command(queue, 0, nullptr, nullptr).submit(CL_COMMAND_BARRIER, {}); });
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint num_events,
                              const cl_event* event_list) {
  return guard(__func__, [&] {
    find(queue, "command_queue");
    find_events(num_events, event_list);
    Command(queue, num_events, event_list, nullptr).submit(CL_COMMAND_BARRIER, {});
  });
}
