/* Measures how fast data goes to the device, through a kernel, and back.
 * Arguments: [MEBIBYTES [ROUNDS]] */

#include "support.h"

#include <string.h>

/* Waits for a command, and keeps the best rate so far in GB/s, by the device's own clock. */
static void measure(cl_event event, size_t bytes, double* best) {
  cl_ulong start, end;
  CHECK(clWaitForEvents(1, &event));
  CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
  CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
  CHECK(clReleaseEvent(event));
  const double rate = (double)bytes / (double)(end - start);
  *best = rate > *best ? rate : *best;
}

int main(int argc, char** argv) {
  const size_t size = (size_t)count_argument(argc, argv, 1, 16) << 20;
  const cl_uint rounds = count_argument(argc, argv, 2, 3);
  cl_uint* sent = allocate(size, 1);
  cl_uint* received = allocate(size, 1);
  for (size_t i = 0; i < size / sizeof(cl_uint); ++i)
    sent[i] = (cl_uint)i + 1;

  const Session session = open_session(choose_device(), "copy.cl", "copy");
  cl_mem from = create_buffer(&session, size, NULL);
  cl_mem to = create_buffer(&session, size, NULL);
  set_memory(&session, 0, from);
  set_memory(&session, 1, to);

  const size_t items = size / sizeof(cl_uint4);
  double inward = 0, within = 0, outward = 0;
  for (cl_uint round = 0; round < rounds; ++round) {
    cl_event event;
    CHECK(clEnqueueWriteBuffer(session.queue, from, CL_FALSE, 0, size, sent, 0, NULL, &event));
    measure(event, size, &inward);
    CHECK(clEnqueueNDRangeKernel(session.queue, session.kernel, 1, NULL, &items, NULL, 0, NULL,
                                 &event));
    measure(event, 2 * size, &within);
    CHECK(clEnqueueReadBuffer(session.queue, to, CL_FALSE, 0, size, received, 0, NULL, &event));
    measure(event, size, &outward);
  }
  printf("%zu MiB on %s\n", size >> 20, session.device_name);
  printf("  %-24s%8.1f GB/s\n", "Host to device", inward);
  printf("  %-24s%8.1f GB/s\n", "Kernel, read and write", within);
  printf("  %-24s%8.1f GB/s\n", "Device to host", outward);
  if (memcmp(sent, received, size) != 0)
    fail("the data came back changed");

  CHECK(clReleaseMemObject(from));
  CHECK(clReleaseMemObject(to));
  close_session(&session);
  free(sent);
  free(received);
  return 0;
}
