/* Adds two vectors on the device, and checks the sums.
 * Arguments: [COUNT] */

#include "support.h"

int main(int argc, char** argv) {
  const size_t count = count_argument(argc, argv, 1, 4096);
  float* a = allocate(count, sizeof(float));
  float* b = allocate(count, sizeof(float));
  float* sum = allocate(count, sizeof(float));
  for (size_t i = 0; i < count; ++i) {
    a[i] = (float)(i % 1000);
    b[i] = 0.5f * (float)(i % 77);
  }

  const Session session = open_session(choose_device(), "vector_add.cl", "vector_add");
  const size_t size = count * sizeof(float);
  cl_mem buffers[3] = {create_buffer(&session, size, a), create_buffer(&session, size, b),
                       create_buffer(&session, size, NULL)};
  for (cl_uint i = 0; i < 3; ++i)
    set_memory(&session, i, buffers[i]);
  CHECK(
      clEnqueueNDRangeKernel(session.queue, session.kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
  CHECK(clEnqueueReadBuffer(session.queue, buffers[2], CL_TRUE, 0, size, sum, 0, NULL, NULL));

  for (size_t i = 0; i < count; ++i)
    if (sum[i] != a[i] + b[i])
      fail("sum %zu is wrong", i);
  printf("Added %zu pairs correctly on %s\n", count, session.device_name);

  for (int i = 0; i < 3; ++i)
    CHECK(clReleaseMemObject(buffers[i]));
  close_session(&session);
  free(a);
  free(b);
  free(sum);
  return 0;
}
