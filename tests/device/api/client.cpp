// An application that knows nothing of clforge. It runs a kernel on a device of each platform, and
// if there is only one, does it all again after `main` has returned.
// usage: device_client cpu|gpu|all [LOCAL-SIZE]

#include <CL/cl.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

std::vector<cl_device_id> devices;
size_t local_size = 1;

void check(cl_int status) {
  if (status != CL_SUCCESS) {
    std::printf("status %d\n", status);
    std::fflush(stdout);
    std::_Exit(3);
  }
}

void use(cl_device_id device) {
  const char* text =
      "kernel void k(global int* n) { barrier(CLK_LOCAL_MEM_FENCE); atomic_inc(n); }";
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  check(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, "k", nullptr);
  cl_int count = 0;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof count, &count, nullptr);
  check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  const size_t global_size = 4096;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0, nullptr,
                               nullptr));
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof count, &count, 0, nullptr, nullptr));
  std::array<char, 256> name = {};
  check(clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr));
  std::printf("%s: %d\n", name.data(), count);
  check(clReleaseMemObject(buffer) | clReleaseKernel(kernel) | clReleaseProgram(program) |
        clReleaseCommandQueue(queue) | clReleaseContext(context));
}

} // namespace

int main(int argc, char** argv) {
  // Before any driver is loaded, so that it runs after their own exit handlers. Other drivers do
  // not survive that.
  std::atexit([] {
    if (devices.size() == 1)
      use(devices[0]);
  });
  const std::string_view wanted = argc > 1 ? argv[1] : "all";
  const cl_device_type type = wanted == "cpu"   ? CL_DEVICE_TYPE_CPU
                              : wanted == "gpu" ? CL_DEVICE_TYPE_GPU
                                                : CL_DEVICE_TYPE_ALL;
  local_size = argc > 2 ? std::strtoul(argv[2], nullptr, 10) : 1;

  std::array<cl_platform_id, 8> platforms = {};
  cl_uint count = 0;
  check(clGetPlatformIDs(platforms.size(), platforms.data(), &count));
  for (cl_uint i = 0; i < count; ++i)
    check(clGetDeviceIDs(platforms[i], type, 1, &devices.emplace_back(), nullptr));
  for (cl_device_id device : devices)
    use(device);
}
