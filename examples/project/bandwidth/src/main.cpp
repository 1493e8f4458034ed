// Measures how fast data goes to the device, through a kernel, and back.
// Arguments: [MEBIBYTES [ROUNDS]]

#include "support.hpp"

#include <algorithm>
#include <numeric>

// The best of several rounds, by the device's own clock. `start` enqueues one command.
template <class Start>
static void measure(const char* label, std::size_t bytes, cl_uint rounds, Start start) {
  cl_ulong nanoseconds = CL_ULONG_MAX;
  for (cl_uint round = 0; round < rounds; ++round) {
    cl::Event event;
    start(&event);
    event.wait();
    nanoseconds = std::min(nanoseconds, event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                            event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
  }
  std::printf("  %-24s%8.1f GB/s\n", label,
              static_cast<double>(bytes) / static_cast<double>(nanoseconds));
}

static void measure_bandwidth(const std::vector<std::string>& arguments) {
  const std::size_t size = std::size_t{count_argument(arguments, 0, 16)} << 20;
  const cl_uint rounds = count_argument(arguments, 1, 3);
  std::vector<cl_uint> sent(size / sizeof(cl_uint));
  std::iota(sent.begin(), sent.end(), 1);
  std::vector<cl_uint> received(sent.size());

  const Session session("copy.cl");
  const cl::Buffer from(session.context, CL_MEM_READ_ONLY, size);
  const cl::Buffer to(session.context, CL_MEM_WRITE_ONLY, size);
  cl::Kernel copy(session.program, "copy");
  copy.setArg(0, from);
  copy.setArg(1, to);

  std::printf("%zu MiB on %s\n", size >> 20, session.device_name().c_str());
  measure("Host to device", size, rounds, [&](cl::Event* event) {
    session.queue.enqueueWriteBuffer(from, CL_FALSE, 0, size, sent.data(), nullptr, event);
  });
  measure("Kernel, read and write", 2 * size, rounds, [&](cl::Event* event) {
    session.queue.enqueueNDRangeKernel(copy, cl::NullRange, size / sizeof(cl_uint4), cl::NullRange,
                                       nullptr, event);
  });
  measure("Device to host", size, rounds, [&](cl::Event* event) {
    session.queue.enqueueReadBuffer(to, CL_FALSE, 0, size, received.data(), nullptr, event);
  });
  if (received != sent)
    throw std::runtime_error("the data came back changed");
}

int main(int argc, char** argv) {
  return run_main(argc, argv, measure_bandwidth);
}
