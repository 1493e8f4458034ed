#include "device/api/fixture.hpp"

#include <future>

namespace clforge::test {

DeviceApi::DeviceApi() {
  EXPECT_EQ(clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 1, &device, nullptr), CL_SUCCESS);
  const auto listen = [](const char* text, const void*, size_t, void* self) {
    const std::lock_guard lock(static_cast<DeviceApi*>(self)->mutex_);
    static_cast<DeviceApi*>(self)->told_ = text;
  };
  context = clCreateContext(nullptr, 1, &device, listen, this, nullptr);
  queue = new_queue(0);
}

DeviceApi::~DeviceApi() {
  for (const auto& release : releases_)
    EXPECT_EQ(release(), CL_SUCCESS) << told();
  auto ended = std::make_unique<std::promise<void>>();
  const std::future<void> end = ended->get_future();
  const auto on_end = [](cl_context, void* promise) {
    std::unique_ptr<std::promise<void>>(static_cast<std::promise<void>*>(promise))->set_value();
  };
  EXPECT_EQ(clSetContextDestructorCallback(context, on_end, ended.release()), CL_SUCCESS);
  EXPECT_EQ(clReleaseContext(context), CL_SUCCESS);
  EXPECT_EQ(end.wait_for(std::chrono::seconds(20)), std::future_status::ready)
      << "something still holds the context";
}

cl_command_queue DeviceApi::new_queue(cl_command_queue_properties flags) {
  return keep(clCreateCommandQueue(context, device, flags, nullptr), clReleaseCommandQueue);
}

cl_mem DeviceApi::buffer(Ints content, cl_mem_flags flags) {
  return keep(clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, content.size() * sizeof(cl_int),
                             content.data(), nullptr));
}

cl_event DeviceApi::user_event() {
  return keep(clCreateUserEvent(context, nullptr));
}

cl_program DeviceApi::source(const char* text) {
  return keep(clCreateProgramWithSource(context, 1, &text, nullptr, nullptr));
}

cl_kernel DeviceApi::kernel(const char* text, const char* options) {
  cl_program program = source(text);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr), CL_SUCCESS) << told();
  return keep(clCreateKernel(program, "k", nullptr));
}

Ints DeviceApi::read(cl_mem memory) {
  const auto size = info<size_t>(clGetMemObjectInfo, memory, CL_MEM_SIZE);
  Ints content(size / sizeof(cl_int));
  EXPECT_EQ(
      clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size, content.data(), 0, nullptr, nullptr),
      CL_SUCCESS)
      << told();
  return content;
}

cl_int DeviceApi::launch(cl_kernel code, size_t global, size_t local) {
  return clEnqueueNDRangeKernel(queue, code, 1, nullptr, &global, local ? &local : nullptr, 0,
                                nullptr, nullptr);
}

testing::AssertionResult DeviceApi::refused(cl_int given, cl_int expected,
                                            const std::string& words) {
  if (given == expected && told().find(words) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it gave " << given << " and said: " << told();
}

std::string DeviceApi::told() {
  const std::lock_guard lock(mutex_);
  return told_;
}

cl_int status_of(cl_event event) {
  return info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

} // namespace clforge::test
