#include "device/api/fixture.hpp"

#include <unistd.h>

#include <fstream>
#include <thread>

namespace clforge::test {
namespace {

using Handles = DeviceApi;
using Endurance = DeviceApi;

TEST_F(Handles, ARefusalNamesTheCallTheCodeTheArgumentAndTheRule) {
  cl_int word = 0;
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer({1, 2}), CL_TRUE, 6, 4, &word, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(told(), "clEnqueueReadBuffer failed with CL_INVALID_VALUE (-30): 4 bytes at `offset` 6 "
                    "reach past the end of `buffer`, which holds 8");
}

TEST_F(Handles, AReleasedOneIsAnErrorAndKeepsItsDispatchPointer) {
  cl_mem memory = clCreateBuffer(context, 0, 16, nullptr, nullptr);
  ASSERT_OK(clReleaseMemObject(memory));
  for (int i = 0; i < 5000; ++i)
    ASSERT_NE(buffer({i}), memory);
  EXPECT_REFUSED(clRetainMemObject(memory), CL_INVALID_MEM_OBJECT, "`memobj` has been released");
  EXPECT_REFUSED(clReleaseMemObject(memory), CL_INVALID_MEM_OBJECT, "already been released");
  EXPECT_EQ(*reinterpret_cast<void**>(memory), *reinterpret_cast<void**>(device));
}

TEST_F(Handles, AForeignOneIsNeverRead) {
  cl_kernel code = kernel("kernel void k(global int* out) {}");
  const auto inside = reinterpret_cast<std::uintptr_t>(buffer({1})) + 8;
  for (const std::uintptr_t address : {std::uintptr_t{1}, UINTPTR_MAX, inside})
    EXPECT_REFUSED(set(code, 0, address), CL_INVALID_MEM_OBJECT,
                   "no memory object of this platform");
  EXPECT_REFUSED(set(code, 0, queue), CL_INVALID_MEM_OBJECT, "handle of some command-queue");
  EXPECT_EQ(clFinish(nullptr), CL_INVALID_COMMAND_QUEUE);
  EXPECT_EQ(clRetainDevice(reinterpret_cast<cl_device_id>(queue)), CL_INVALID_DEVICE);
}

TEST_F(Handles, ObjectsOfTwoContextsDoNotMix) {
  cl_context other =
      keep(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr), clReleaseContext);
  cl_mem memory = keep(clCreateBuffer(other, 0, 4, nullptr, nullptr));
  cl_event event = keep(clCreateUserEvent(other, nullptr));
  EXPECT_REFUSED(clEnqueueCopyBuffer(queue, buffer({1}), memory, 0, 0, 4, 0, nullptr, nullptr),
                 CL_INVALID_CONTEXT, "`dst_buffer` and `command_queue`");
  EXPECT_REFUSED(clEnqueueMarkerWithWaitList(queue, 1, &event, nullptr), CL_INVALID_CONTEXT,
                 "`event_wait_list[0]`");
}

TEST_F(Handles, OneStaysGoodWhileAnotherObjectHoldsItsObject) {
  cl_mem parent = clCreateBuffer(context, 0, 256, nullptr, nullptr);
  const cl_buffer_region region = {128, 4};
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr);
  static std::string order;
  order.clear();
  ASSERT_OK(clSetMemObjectDestructorCallback(parent, [](cl_mem, void*) { order += 'a'; }, nullptr));
  ASSERT_OK(clSetMemObjectDestructorCallback(parent, [](cl_mem, void*) { order += 'b'; }, nullptr));
  ASSERT_OK(clReleaseMemObject(parent));
  EXPECT_EQ(info<cl_mem>(clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT), parent);
  EXPECT_EQ(info<size_t>(clGetMemObjectInfo, parent, CL_MEM_SIZE), 256U);
  EXPECT_REFUSED(clReleaseMemObject(parent), CL_INVALID_MEM_OBJECT, "already been released");
  EXPECT_EQ(order, "");
  ASSERT_OK(clReleaseMemObject(part));
  EXPECT_EQ(order, "ba");
}

TEST_F(Handles, AbsentFeaturesAreRefusedAsTheirQueriesSay) {
  EXPECT_EQ(info<cl_bitfield>(clGetDeviceInfo, device, CL_DEVICE_SVM_CAPABILITIES), 0U);
  EXPECT_EQ(clSVMAlloc(context, 0, 16, 0), nullptr);
  EXPECT_THAT(told(), testing::HasSubstr("no shared virtual memory"));
  EXPECT_NOT_MADE(clCreatePipe(context, 0, 4, 4, nullptr, &status), CL_INVALID_OPERATION, "pipes");
  EXPECT_NOT_MADE(clCreateProgramWithIL(context, "x", 1, &status), CL_INVALID_OPERATION, "SPIR-V");
}

TEST_F(Endurance, FiftyThousandBuffersLiveAtOnce) {
  cl_kernel code = kernel("kernel void k(global int* x) { *x *= 2; }");
  std::vector<cl_mem> buffers(50000);
  for (std::size_t i = 0; i < buffers.size(); ++i)
    buffers[i] = buffer({static_cast<cl_int>(i)});
  for (cl_mem memory : buffers) {
    ASSERT_OK(set(code, 0, memory));
    ASSERT_OK(launch(code, 1));
  }
  for (std::size_t i = 0; i < buffers.size(); ++i)
    ASSERT_EQ(read(buffers[i]), Ints{static_cast<cl_int>(2 * i)});
}

long resident_kib() {
  long size = 0, pages = 0;
  std::ifstream("/proc/self/statm") >> size >> pages;
  return pages * ::sysconf(_SC_PAGESIZE) / 1024;
}

// Each round has a source of its own, so no cache can hide a leak. scripts/test-device runs 10,000.
TEST_F(Endurance, RoundsOfBuildLaunchAndReleaseHoldMemoryFlat) {
  const char* asked = std::getenv("CLFORGE_TEST_ROUNDS");
  const int rounds = asked ? std::stoi(asked) : 400;
  long settled = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::string text = "kernel void k(global int* x) { *x = " + std::to_string(round) + "; }";
    const char* start = text.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &start, nullptr, nullptr);
    ASSERT_OK(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
    cl_kernel code = clCreateKernel(program, "k", nullptr);
    cl_mem memory = clCreateBuffer(context, 0, 4, nullptr, nullptr);
    ASSERT_OK(set(code, 0, memory));
    ASSERT_OK(launch(code, 1));
    ASSERT_EQ(read(memory), Ints{round});
    ASSERT_OK(clReleaseMemObject(memory) | clReleaseKernel(code) | clReleaseProgram(program));
    if (round == 100)
      settled = resident_kib();
  }
  const long growth = resident_kib() - settled;
  std::printf("%ld KiB after 100 rounds, and %ld KiB more after %d\n", settled, growth, rounds);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // They hold freed memory back.
  EXPECT_LT(growth, 3072); // Released handles rest in up to 512 KiB for each type.
#endif
}

TEST_F(Endurance, ThreadsShareAQueueAProgramAndEvents) {
  constexpr int thread_count = 4, rounds = 200;
  cl_kernel shared = kernel("kernel void k(global int* x) { *x += 1; }");
  cl_mem counter = buffer({0});
  ASSERT_OK(set(shared, 0, counter));
  const auto work = [&] {
    const char* text = "kernel void other() {}";
    cl_program own = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    ASSERT_OK(clBuildProgram(own, 0, nullptr, nullptr, nullptr, nullptr) | clReleaseProgram(own));
    for (int round = 0; round < rounds; ++round) {
      cl_kernel clone = clCloneKernel(shared, nullptr);
      cl_event gate = clCreateUserEvent(context, nullptr), done = nullptr;
      ASSERT_OK(clEnqueueTask(queue, clone, round % 2, round % 2 ? &gate : nullptr, &done));
      ASSERT_OK(clSetEventCallback(
          done, CL_COMPLETE,
          [](cl_event event, cl_int, void*) {
            clRetainEvent(event);
            clReleaseEvent(event);
          },
          nullptr));
      ASSERT_OK(clReleaseKernel(clone));
      ASSERT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
      ASSERT_OK(round % 3 ? clWaitForEvents(1, &done) : clFinish(queue));
      ASSERT_OK(clReleaseEvent(gate) | clReleaseEvent(done));
    }
  };
  std::vector<std::thread> threads(thread_count);
  for (std::thread& thread : threads)
    thread = std::thread(work);
  for (std::thread& thread : threads)
    thread.join();
  EXPECT_EQ(read(counter), Ints{thread_count * rounds});
}

} // namespace
} // namespace clforge::test
