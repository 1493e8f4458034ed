// An ordinary OpenCL program for bench/checks, which launches one kernel of checks.cl once.
//
//   bench_checks FILE KERNEL GLOBAL-X GLOBAL-Y LOCAL-X LOCAL-Y
//
// It prints the milliseconds of the launch, its peak memory in MiB, and the sum of the output.

#include "first_device.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 7)
    return 2;
  std::string source;
  std::getline(std::ifstream(argv[1]), source, '\0');
  const std::string name = argv[2];
  const std::array global = {std::stoul(argv[3]), std::stoul(argv[4])};
  const std::array local = {std::stoul(argv[5]), std::stoul(argv[6])};
  const std::size_t count = global[0] * global[1];
  std::vector<float> values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] = static_cast<float>(i * 7919 % 1021) / 1021;

  const FirstDevice opened = open_first_device();
  cl_device_id device = opened.device;
  cl_context context = opened.context;
  cl_command_queue queue = opened.queue;
  const char* text = source.c_str();
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, name.c_str(), nullptr);

  const std::size_t bytes = count * sizeof(float);
  std::vector<cl_mem> memory = {
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values.data(), nullptr),
      clCreateBuffer(context, 0, bytes, nullptr, nullptr)};
  if (std::array<cl_int, 64> zeros = {}; name == "atomics")
    memory.push_back(
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros.data(), nullptr));
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, global[0], global[1]};
  if (name == "images")
    memory.insert(memory.end(), {clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape,
                                               values.data(), nullptr),
                                 clCreateImage(context, 0, &format, &shape, nullptr, nullptr)});
  const auto n = static_cast<cl_int>(global[0]);
  check(clSetKernelArg(kernel, 2, sizeof n, &n));
  for (cl_uint i = 0; i < memory.size(); ++i)
    check(clSetKernelArg(kernel, i < 2 ? i : i + 1, sizeof(cl_mem), &memory[i]));

  const auto start = std::chrono::steady_clock::now();
  check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global.data(), local.data(), 0, nullptr,
                               nullptr));
  check(clFinish(queue));
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  // Every kernel writes at least this much.
  values.resize(std::min(count / (local[0] * local[1]), name == "images" ? global[1] : count));
  check(clEnqueueReadBuffer(queue, memory[1], CL_TRUE, 0, values.size() * sizeof(float),
                            values.data(), 0, nullptr, nullptr));
  double sum = 0;
  for (const float value : values)
    sum += value;
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%.1f %ld %.5g\n", time.count(), usage.ru_maxrss / 1024, sum);
  for (cl_mem object : memory)
    check(clReleaseMemObject(object));
  check(clReleaseKernel(kernel));
  check(clReleaseProgram(program));
  check(clReleaseCommandQueue(queue));
  check(clReleaseContext(context));
}
