#pragma once

#include <clforge/program.hpp>

#include <stdexcept>

namespace clforge::test {

// What an application has before it loads a program: a context with the first platform's devices.
class Application {
public:
  Application() {
    cl_platform_id platform = nullptr;
    cl_uint count = 0;
    require(clGetPlatformIDs(1, &platform, nullptr));
    require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count));
    devices.resize(count);
    require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr));
    context_ = clCreateContext(nullptr, count, devices.data(), nullptr, nullptr, nullptr);
  }
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;
  ~Application() { clReleaseContext(context_); }

  cl_context get() const { return context_; }

  // What `kernel void k(global int* out)` stores.
  int result_of(const Program& program, std::size_t device = 0) const {
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program.get(), "k", &status);
    require(status);
    cl_command_queue queue = clCreateCommandQueue(context_, devices.at(device), 0, nullptr);
    cl_mem out = clCreateBuffer(context_, CL_MEM_WRITE_ONLY, sizeof(int), nullptr, nullptr);
    int result = 0;
    require(clSetKernelArg(kernel, 0, sizeof out, &out));
    require(clEnqueueTask(queue, kernel, 0, nullptr, nullptr));
    require(
        clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, &result, 0, nullptr, nullptr));
    clReleaseMemObject(out);
    clReleaseCommandQueue(queue);
    clReleaseKernel(kernel);
    return result;
  }

  std::vector<cl_device_id> devices;

private:
  static void require(cl_int status) {
    if (status != CL_SUCCESS)
      throw std::runtime_error("an OpenCL call gave " + std::to_string(status));
  }

  cl_context context_;
};

inline std::string kernel_that_stores(const std::string& value) {
  return "kernel void k(global int* out) { *out = " + value + "; }\n";
}

} // namespace clforge::test
