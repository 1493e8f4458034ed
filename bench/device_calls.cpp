// Times the calls that a program makes all the time, on the first device. Each line has a name and
// the microseconds of one round, from the best of five batches.

#include "first_device.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace {

template <class Round>
void report(const char* name, int rounds, const Round& round) {
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
  for (int batch = 0; batch < 5; ++batch) {
    const auto start = Clock::now();
    for (int i = 0; i < rounds; ++i)
      check(round());
    best = std::min<decltype(best)>(best, Clock::now() - start);
  }
  std::printf("%s\t%.2f\n", name, best.count() / rounds);
}

} // namespace

int main() {
  const FirstDevice opened = open_first_device();
  cl_context context = opened.context;
  cl_command_queue queue = opened.queue;
  const char* text = "kernel void k(global int* x) { x[get_global_id(0)] += 1; }";
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  check(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, "k", nullptr);
  std::vector<char> host(std::size_t{64} << 20);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, host.size(), host.data(), nullptr);

  const auto launch = [&] {
    const size_t items = 64;
    check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &items, 0, nullptr, nullptr);
  };
  const auto read = [&](size_t size) {
    return clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, host.data(), 0, nullptr, nullptr);
  };
  report("launch 64, finish", 1000, [&] { return check(launch()), clFinish(queue); });
  report("100 launches, finish", 20, [&] {
    for (int i = 0; i < 100; ++i)
      check(launch());
    return clFinish(queue);
  });
  report("read 4 bytes", 1000, [&] { return read(4); });
  report("create, release 4 KiB", 1000,
         [&] { return clReleaseMemObject(clCreateBuffer(context, 0, 4096, nullptr, nullptr)); });
  report("read 64 MiB", 1, [&] { return read(host.size()); });
  report("fill 64 MiB", 1, [&] {
    const cl_int pattern = 0x01020304;
    check(clEnqueueFillBuffer(queue, buffer, &pattern, sizeof pattern, 0, host.size(), 0, nullptr,
                              nullptr));
    return clFinish(queue);
  });
}
