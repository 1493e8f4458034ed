// An ordinary OpenCL program for bench/device, on the first device of the first platform.
//
//   bench_device                                    a small kernel, from source to result
//   bench_device FILE KERNEL N GLOBAL-X GLOBAL-Y LOCAL-X LOCAL-Y
//
// The second form prints the milliseconds of the build and first launch together, those of the best
// later launch, and the sum of the output.

#include "first_device.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

namespace {

template <typename Action>
double milliseconds(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

} // namespace

int main(int argc, char** argv) {
  const bool is_small = argc != 8;
  std::string source = "kernel void small(global const float* in, global float* out, int n) {"
                       "  out[get_global_id(0)] = in[get_global_id(0)] * 2 + n; }";
  if (!is_small)
    std::getline(std::ifstream(argv[1]), source, '\0');
  const auto number = [&](int index, std::size_t small) {
    return is_small ? small : std::stoul(argv[index]);
  };
  const auto n = static_cast<cl_int>(number(3, 1));
  const std::array global = {number(4, 256), number(5, 1)};
  const std::array local = {number(6, 64), number(7, 1)};
  std::vector<float> in(is_small ? 256 : 1 << 24);
  std::vector<float> out(in.size());
  for (std::size_t i = 0; i < in.size(); ++i)
    in[i] = static_cast<float>(i * 7919 % 1024) / 1024;

  const FirstDevice opened = open_first_device();
  cl_device_id device = opened.device;
  cl_context context = opened.context;
  cl_command_queue queue = opened.queue;
  const std::size_t bytes = in.size() * sizeof(float);
  cl_mem input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, in.data(), nullptr);
  cl_mem output = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, out.data(), nullptr);

  cl_kernel kernel = nullptr;
  const auto launch = [&] {
    check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global.data(), local.data(), 0, nullptr,
                                 nullptr));
    check(clFinish(queue));
  };
  const double first = milliseconds([&] {
    const char* text = source.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
    kernel = clCreateKernel(program, is_small ? "small" : argv[2], nullptr);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input));
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &output));
    check(clSetKernelArg(kernel, 2, sizeof n, &n));
    launch();
  });
  check(clEnqueueReadBuffer(queue, output, CL_TRUE, 0, bytes, out.data(), 0, nullptr, nullptr));
  if (is_small)
    return out[255] == in[255] * 2 + 1 ? 0 : 2;

  double best = first;
  for (double spent = 0; spent < 400;) {
    const double time = milliseconds(launch);
    best = std::min(best, time);
    spent += time;
  }
  std::printf("%.0f %.2f %.5g\n", first, best, std::accumulate(out.begin(), out.end(), 0.0));
}
