// Events, and the order of commands.
/*!
[config]
kind: program
sources: check.c
api: 1.2
api_version_min: 1.2
[test] name: info
       args: info
[test] name: command-types
       args: command-types
[test] name: user-event
       args: user-event
[test] name: in-order
       args: in-order
[test] name: across-queues
       args: across-queues
[test] name: marker
       args: marker
[test] name: out-of-order-barrier
       args: out-of-order-barrier
[test] name: failed-user-event
       args: failed-user-event
[test] name: failure-ends-dependants
       args: failure-ends-dependants
[test] name: callback
       args: callback
[test] name: callback-after-completion
       args: callback-after-completion
[test] name: profiling
       args: profiling
[test] name: profiling-not-available
       args: profiling-not-available
!*/
#include "check.h"

#include <pthread.h>

static cl_int state_of(cl_event event) {
  return INFO(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

static cl_command_type type_of(cl_event event) {
  return INFO(cl_command_type, clGetEventInfo, event, CL_EVENT_COMMAND_TYPE);
}

static cl_event user_event(void) {
  return MADE(clCreateUserEvent(context, &status));
}

// Sets a buffer's first int, after `gate` if there is one.
static cl_event set(cl_command_queue on, cl_mem buffer, cl_int value, cl_event gate) {
  cl_event event = NULL;
  OK(clEnqueueWriteBuffer(on, buffer, CL_FALSE, 0, sizeof value, counting(1, value), gate ? 1 : 0,
                          gate ? &gate : NULL, &event));
  return event;
}

// Opens a gate after a pause, in which a command must not have started. A thread does that, because
// the specification lets clFlush wait.
typedef struct {
  cl_event gate;
  cl_event command;
  pthread_t thread;
} Keeper;

static void* keep_gate(void* given) {
  const Keeper* keeper = given;
  pause_briefly();
  AT_LEAST(state_of(keeper->command), CL_SUBMITTED);
  OK(clSetUserEventStatus(keeper->gate, CL_COMPLETE));
  return NULL;
}

static void expect_waiting(cl_event command, cl_event gate, cl_command_queue other) {
  Keeper keeper = {.gate = gate, .command = command};
  OK(pthread_create(&keeper.thread, NULL, keep_gate, &keeper));
  OK(clFlush(other));
  OK(clFlush(queue));
  OK(pthread_join(keeper.thread, NULL));
}

CHECK(info) {
  cl_event event = set(queue, counting_buffer(1, 0), 1, NULL);
  OK(clWaitForEvents(1, &event));
  EQUAL(state_of(event), CL_COMPLETE);
  EXPECT(INFO(cl_command_queue, clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE) == queue);
  EXPECT(INFO(cl_context, clGetEventInfo, event, CL_EVENT_CONTEXT) == context);
  OK(clRetainEvent(event));
  AT_LEAST(INFO(cl_uint, clGetEventInfo, event, CL_EVENT_REFERENCE_COUNT), 2);
  OK(clReleaseEvent(event));
  OK(clReleaseEvent(event));
}

CHECK(command_types) {
  cl_mem buffer = counting_buffer(4, 0);
  static cl_int host;
  cl_event event = set(queue, buffer, 1, NULL);
  EQUAL(type_of(event), CL_COMMAND_WRITE_BUFFER);
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &host, 0, NULL, &event));
  EQUAL(type_of(event), CL_COMMAND_READ_BUFFER);
  OK(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 8, 4, 0, NULL, &event));
  EQUAL(type_of(event), CL_COMMAND_COPY_BUFFER);
  OK(clEnqueueFillBuffer(queue, buffer, &host, 4, 0, 4, 0, NULL, &event));
  EQUAL(type_of(event), CL_COMMAND_FILL_BUFFER);
  void* mapped =
      MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, &event, &status));
  EQUAL(type_of(event), CL_COMMAND_MAP_BUFFER);
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, &event));
  EQUAL(type_of(event), CL_COMMAND_UNMAP_MEM_OBJECT);
  OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &event));
  EQUAL(type_of(event), CL_COMMAND_MARKER);
  OK(clEnqueueBarrierWithWaitList(queue, 0, NULL, &event));
  EQUAL(type_of(event), CL_COMMAND_BARRIER);
  OK(clFinish(queue));
  EQUAL(state_of(event), CL_COMPLETE);
}

CHECK(user_event) {
  cl_event event = user_event();
  EQUAL(state_of(event), CL_SUBMITTED);
  EQUAL(type_of(event), CL_COMMAND_USER);
  EXPECT(INFO(cl_command_queue, clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE) == NULL);
  EQUAL(clSetUserEventStatus(event, CL_RUNNING), CL_INVALID_VALUE);
  OK(clSetUserEventStatus(event, CL_COMPLETE));
  EQUAL(state_of(event), CL_COMPLETE);
  EQUAL(clSetUserEventStatus(event, CL_COMPLETE), CL_INVALID_OPERATION);
  EQUAL(clSetUserEventStatus(set(queue, counting_buffer(1, 0), 1, NULL), CL_COMPLETE),
        CL_INVALID_EVENT);
}

CHECK(in_order) {
  cl_mem buffer = counting_buffer(1, 0);
  cl_event gate = user_event();
  set(queue, buffer, 1, gate);
  expect_waiting(set(queue, buffer, 2, NULL), gate, queue);
  EQUAL(*read_ints(buffer, 1), 2);
}

CHECK(across_queues) {
  cl_command_queue other = MADE(clCreateCommandQueue(context, device, 0, &status));
  cl_mem buffer = counting_buffer(1, 0);
  cl_event gate = user_event();
  cl_event first = set(other, buffer, 1, gate);
  expect_waiting(set(queue, buffer, 2, first), gate, other);
  EQUAL(*read_ints(buffer, 1), 2);
  EQUAL(state_of(first), CL_COMPLETE);
}

CHECK(marker) {
  cl_event gate = user_event();
  cl_event marker = NULL;
  OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, &marker));
  expect_waiting(marker, gate, queue);
  OK(clWaitForEvents(1, &marker));
  EQUAL(state_of(marker), CL_COMPLETE);
}

CHECK(out_of_order_barrier) {
  const cl_command_queue_properties any_order = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  if (!(DEVICE(cl_bitfield, CL_DEVICE_QUEUE_PROPERTIES) & any_order))
    skip("the device has no out-of-order command-queues");
  cl_command_queue loose = MADE(clCreateCommandQueue(context, device, any_order, &status));
  cl_mem buffer = counting_buffer(1, 0);
  cl_event gate = user_event();
  set(loose, buffer, 1, gate);
  OK(clEnqueueBarrierWithWaitList(loose, 0, NULL, NULL));
  expect_waiting(set(loose, buffer, 2, NULL), gate, loose);
  OK(clFinish(loose));
  EQUAL(*read_ints(buffer, 1), 2);
}

CHECK(failed_user_event) {
  cl_event gate = user_event();
  OK(clSetUserEventStatus(gate, -1234));
  EXPECT(state_of(gate) < 0);
  EQUAL(clWaitForEvents(1, &gate), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

CHECK(failure_ends_dependants) {
  cl_event gate = user_event();
  cl_event write = set(queue, counting_buffer(1, 0), 1, gate);
  OK(clSetUserEventStatus(gate, -1234));
  EQUAL(clWaitForEvents(1, &write), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT(state_of(write) < 0);
}

static _Atomic int calls;

static void CL_CALLBACK count_call(cl_event event, cl_int state, void* expected) {
  (void)event;
  calls += state == *(const cl_int*)expected ? 1 : 100;
}

CHECK(callback) {
  cl_event gate = user_event();
  cl_event write = set(queue, counting_buffer(1, 0), 1, gate);
  OK(clSetEventCallback(write, CL_COMPLETE, count_call, counting(1, CL_COMPLETE)));
  OK(clSetEventCallback(write, CL_COMPLETE, count_call, counting(1, CL_COMPLETE)));
  EQUAL(clSetEventCallback(write, CL_COMPLETE, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(calls, 0);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  EQUAL(await(&calls, 2), 2);
}

CHECK(callback_after_completion) {
  cl_event write = set(queue, counting_buffer(1, 0), 1, NULL);
  OK(clFinish(queue));
  OK(clSetEventCallback(write, CL_COMPLETE, count_call, counting(1, CL_COMPLETE)));
  EQUAL(await(&calls, 1), 1);
}

CHECK(profiling) {
  cl_command_queue timed =
      MADE(clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status));
  cl_event event = NULL;
  OK(clEnqueueNDRangeKernel(timed, add_kernel(counting_buffer(256, 0), 1), 1, NULL, (size_t[]){256},
                            NULL, 0, NULL, &event));
  OK(clFinish(timed));
  EQUAL(type_of(event), CL_COMMAND_NDRANGE_KERNEL);
  const cl_ulong queued =
      INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_QUEUED);
  const cl_ulong submit =
      INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_SUBMIT);
  const cl_ulong start = INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START);
  const cl_ulong end = INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END);
  EXPECT(queued <= submit && submit <= start && start <= end);
}

CHECK(profiling_not_available) {
  cl_event untimed = set(queue, counting_buffer(1, 0), 1, NULL);
  cl_event user = user_event();
  OK(clSetUserEventStatus(user, CL_COMPLETE));
  OK(clFinish(queue));
  cl_ulong time = 0;
  EQUAL(clGetEventProfilingInfo(untimed, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
        CL_PROFILING_INFO_NOT_AVAILABLE);
  EQUAL(clGetEventProfilingInfo(user, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
        CL_PROFILING_INFO_NOT_AVAILABLE);
}
