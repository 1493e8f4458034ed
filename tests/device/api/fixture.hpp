#pragma once

#include <CL/cl.h>
#include <gmock/gmock.h>

#include <mutex>

namespace clforge::test {

using Ints = std::vector<cl_int>;

// A context and an in-order command-queue on the built-in device. What its helpers make is released
// when the test ends, and then the context must be gone, so each test is also one for leaks.
class DeviceApi : public testing::Test {
protected:
  DeviceApi();
  ~DeviceApi() override;

  cl_command_queue new_queue(cl_command_queue_properties flags);
  cl_mem buffer(Ints content, cl_mem_flags flags = 0);
  cl_event user_event();
  cl_program source(const char* text);
  // The kernel `k` of a program.
  cl_kernel kernel(const char* text, const char* options = "");

  Ints read(cl_mem memory);
  cl_int launch(cl_kernel code, size_t global, size_t local = 0);

  cl_mem keep(cl_mem handle) { return keep(handle, clReleaseMemObject); }
  cl_event keep(cl_event handle) { return keep(handle, clReleaseEvent); }
  cl_kernel keep(cl_kernel handle) { return keep(handle, clReleaseKernel); }
  cl_program keep(cl_program handle) { return keep(handle, clReleaseProgram); }
  template <class Handle>
  Handle keep(Handle handle, cl_int (*release)(Handle)) {
    EXPECT_NE(handle, nullptr) << told();
    releases_.emplace_back([=] { return release(handle); });
    return handle;
  }

  // Whether a call gave `expected`, and told the context's callback a sentence with `words` in it.
  testing::AssertionResult refused(cl_int given, cl_int expected, const std::string& words);
  // The last that the callback heard.
  std::string told();

  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_int status = CL_SUCCESS;

private:
  std::mutex mutex_;
  std::string told_;
  std::vector<std::function<cl_int()>> releases_;
};

template <class T, class Getter, class... Arguments>
T info(Getter get, Arguments... arguments) {
  T value{};
  EXPECT_EQ(get(arguments..., sizeof value, &value, nullptr), CL_SUCCESS);
  return value;
}

template <class T>
cl_int set(cl_kernel kernel, cl_uint index, const T& value) {
  return clSetKernelArg(kernel, index, sizeof value, &value);
}

cl_int status_of(cl_event event);

} // namespace clforge::test

#define ASSERT_OK(call) ASSERT_EQ(call, CL_SUCCESS) << told()
#define EXPECT_REFUSED(call, code, words) EXPECT_TRUE(refused(call, code, words))
// For a call that gives its code in `status`.
#define EXPECT_NOT_MADE(call, code, words)                                                         \
  EXPECT_TRUE((call) == nullptr && refused(status, code, words)) << told()
