#include "device/api/fixture.hpp"

#include <condition_variable>
#include <thread>

namespace clforge::test {
namespace {

class Events : public DeviceApi {
protected:
  // Enqueues a command that sets the first int of `memory`.
  cl_event put(cl_command_queue on, cl_mem memory, cl_int value, cl_event after = nullptr) {
    cl_event event = nullptr;
    clEnqueueFillBuffer(on, memory, &value, 4, 0, 4, after ? 1 : 0, after ? &after : nullptr,
                        &event);
    return keep(event);
  }
};

TEST_F(Events, AnInOrderQueueWaitsBehindAUserEvent) {
  cl_mem memory = buffer({0});
  cl_event gate = user_event();
  put(queue, memory, 1, gate);
  cl_event second = put(queue, memory, 2);
  EXPECT_EQ(status_of(second), CL_QUEUED);
  std::thread opener([&] { clSetUserEventStatus(gate, CL_COMPLETE); });
  EXPECT_EQ(read(memory), Ints{2});
  opener.join();
  EXPECT_REFUSED(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION, "final status");
  EXPECT_REFUSED(clSetUserEventStatus(second, CL_COMPLETE), CL_INVALID_EVENT, "no user event");
  EXPECT_REFUSED(clSetUserEventStatus(user_event(), CL_RUNNING), CL_INVALID_VALUE, "negative");
}

TEST_F(Events, AnOutOfOrderQueueIsHeldOnlyByBarriers) {
  cl_command_queue loose = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem memory = buffer({0});
  cl_event gate = user_event(), marker = nullptr;
  put(loose, memory, 1, gate);
  ASSERT_OK(clEnqueueMarkerWithWaitList(loose, 0, nullptr, &marker));
  EXPECT_EQ(status_of(keep(marker)), CL_QUEUED);
  EXPECT_EQ(status_of(put(loose, memory, 2)), CL_COMPLETE);
  ASSERT_OK(clEnqueueBarrierWithWaitList(loose, 0, nullptr, nullptr));
  EXPECT_EQ(status_of(put(loose, memory, 3)), CL_QUEUED);
  ASSERT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_OK(clFinish(loose));
  EXPECT_EQ(status_of(marker), CL_COMPLETE);
  EXPECT_EQ(read(memory), Ints{3});
}

TEST_F(Events, AFailureEndsTheCommandsThatNamedItAndNoOthers) {
  cl_mem first = buffer({0}), second = buffer({0});
  cl_event gate = user_event();
  cl_event indirect = put(queue, first, 2, put(queue, first, 1, gate));
  put(queue, second, 3);
  ASSERT_OK(clSetUserEventStatus(gate, -99));
  EXPECT_REFUSED(clWaitForEvents(1, &indirect), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                 "`event_list[0]` ended with");
  EXPECT_EQ(read(first), Ints{0});
  EXPECT_EQ(read(second), Ints{3});
  cl_int word = 0;
  EXPECT_REFUSED(clEnqueueReadBuffer(queue, first, CL_TRUE, 0, 4, &word, 1, &gate, nullptr),
                 CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "did not run");
}

TEST_F(Events, AWaitingCommandHoldsItsObjects) {
  cl_int value = 7;
  cl_mem from = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, &value, nullptr);
  cl_mem to = buffer({0});
  cl_command_queue brief = clCreateCommandQueue(context, device, 0, nullptr);
  cl_event gate = user_event();
  ASSERT_OK(clEnqueueCopyBuffer(brief, from, to, 0, 0, 4, 1, &gate, nullptr));
  ASSERT_OK(clReleaseMemObject(from) | clReleaseCommandQueue(brief));
  ASSERT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(to), Ints{7});
  EXPECT_EQ(clRetainMemObject(from), CL_INVALID_MEM_OBJECT);
}

TEST_F(Events, ALongChainNeedsNoDeepStack) {
  cl_event gate = user_event(), last = nullptr;
  for (int i = 0; i < 100000; ++i)
    ASSERT_OK(clEnqueueMarkerWithWaitList(queue, 1, &gate, nullptr));
  ASSERT_OK(clEnqueueMarker(queue, &last));
  ASSERT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(status_of(keep(last)), CL_COMPLETE);
}

struct Heard {
  std::mutex mutex;
  std::condition_variable changed;
  Ints statuses;

  static void note(cl_event, cl_int status, void* self) {
    auto& heard = *static_cast<Heard*>(self);
    const std::lock_guard lock(heard.mutex);
    heard.statuses.push_back(status);
    heard.changed.notify_all();
  }

  Ints first(std::unique_lock<std::mutex>& lock, std::size_t count) {
    changed.wait(lock, [&] { return statuses.size() >= count; });
    return statuses;
  }
};

TEST_F(Events, CallbacksComeInTheOrderOfTheStatuses) {
  Heard heard;
  cl_event gate = user_event(), broken = user_event();
  cl_event event = put(queue, buffer({0}), 1, gate);
  for (const cl_int trigger : {CL_COMPLETE, CL_SUBMITTED, CL_RUNNING})
    ASSERT_OK(clSetEventCallback(event, trigger, Heard::note, &heard));
  ASSERT_OK(clSetEventCallback(broken, CL_COMPLETE, Heard::note, &heard));
  ASSERT_OK(clSetUserEventStatus(gate, CL_COMPLETE) | clSetUserEventStatus(broken, -7));
  std::unique_lock lock(heard.mutex);
  EXPECT_EQ(heard.first(lock, 4), (Ints{CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, -7}));
}

TEST_F(Events, ACallbackMayNeedALockThatTheCallerHolds) {
  Heard heard;
  std::unique_lock lock(heard.mutex);
  ASSERT_OK(clSetEventCallback(put(queue, buffer({0}), 1), CL_COMPLETE, Heard::note, &heard));
  ASSERT_OK(clFinish(queue));
  EXPECT_EQ(heard.first(lock, 1), Ints{CL_COMPLETE});
}

TEST_F(Events, ProfilingTimesRiseOnTheHostTimersClock) {
  cl_platform_id platform = info<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
  EXPECT_EQ(info<cl_ulong>(clGetPlatformInfo, platform, CL_PLATFORM_HOST_TIMER_RESOLUTION), 1U);
  std::vector<cl_ulong> times(1);
  ASSERT_OK(clGetHostTimer(device, times.data()));
  cl_event event = put(new_queue(CL_QUEUE_PROFILING_ENABLE), buffer({0}), 1);
  for (cl_uint query = CL_PROFILING_COMMAND_QUEUED; query <= CL_PROFILING_COMMAND_COMPLETE; ++query)
    times.push_back(info<cl_ulong>(clGetEventProfilingInfo, event, query));
  ASSERT_OK(clGetHostTimer(device, &times.emplace_back()));
  EXPECT_TRUE(std::is_sorted(times.begin(), times.end()));
  EXPECT_REFUSED(clGetEventProfilingInfo(put(queue, buffer({0}), 1), CL_PROFILING_COMMAND_END, 8,
                                         times.data(), nullptr),
                 CL_PROFILING_INFO_NOT_AVAILABLE, "without CL_QUEUE_PROFILING_ENABLE");
}

} // namespace
} // namespace clforge::test
