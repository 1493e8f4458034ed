/* Lets a spiral of stars fall together, and checks the first of them against the host.
 * Arguments: [BODIES [STEPS]] */

#include "support.h"

#include <math.h>
#include <time.h>

static const float time_step = 0.01f;
static const float softening = 0.01f;

static cl_float4* spiral(cl_uint count) {
  cl_float4* bodies = allocate(count, sizeof(cl_float4));
  const float mass = 1.0f / (float)count;
  for (cl_uint i = 0; i < count; ++i) {
    const float radius = 1.0f - mass * (float)i;
    const float angle = 40.0f * radius;
    bodies[i] = (cl_float4){{radius * cosf(angle), radius * sinf(angle), 0.1f * radius, mass}};
  }
  return bodies;
}

/* Fails unless the first body, which was at rest, has this velocity after one step. */
static void check_first(const cl_float4* bodies, cl_uint count, const cl_float4* velocity) {
  double expected[3] = {0};
  for (cl_uint i = 0; i < count; ++i) {
    double offset[3], squared = softening;
    for (int axis = 0; axis < 3; ++axis) {
      offset[axis] = bodies[i].s[axis] - bodies[0].s[axis];
      squared += offset[axis] * offset[axis];
    }
    for (int axis = 0; axis < 3; ++axis)
      expected[axis] += time_step * bodies[i].s[3] * offset[axis] / pow(squared, 1.5);
  }
  for (int axis = 0; axis < 3; ++axis)
    if (!(fabs(velocity->s[axis] - expected[axis]) < 1e-4))
      fail("the first body's velocity is wrong");
}

static cl_float4 first_of(const Session* session, cl_mem buffer) {
  cl_float4 value;
  CHECK(
      clEnqueueReadBuffer(session->queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
  return value;
}

static double seconds_now(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(int argc, char** argv) {
  const cl_uint count = count_argument(argc, argv, 1, 500);
  const cl_uint steps = count_argument(argc, argv, 2, 10);
  cl_float4* start = spiral(count);
  cl_float4* at_rest = allocate(count, sizeof(cl_float4));

  const Session session = open_session(choose_device(), "n_body.cl", "advance");
  const size_t size = count * sizeof(cl_float4);
  cl_mem bodies[2] = {create_buffer(&session, size, start), create_buffer(&session, size, NULL)};
  cl_mem velocities = create_buffer(&session, size, at_rest);
  size_t width;
  CHECK(clGetKernelWorkGroupInfo(session.kernel, session.device, CL_KERNEL_WORK_GROUP_SIZE,
                                 sizeof width, &width, NULL));
  width = width < 64 ? width : 64;
  const size_t items = (count + width - 1) / width * width;
  set_memory(&session, 2, velocities);
  CHECK(clSetKernelArg(session.kernel, 3, width * sizeof(cl_float4), NULL));
  CHECK(clSetKernelArg(session.kernel, 4, sizeof count, &count));
  CHECK(clSetKernelArg(session.kernel, 5, sizeof time_step, &time_step));
  CHECK(clSetKernelArg(session.kernel, 6, sizeof softening, &softening));

  const double began = seconds_now();
  cl_float4 first_velocity = {{0}};
  for (cl_uint step = 0; step < steps; ++step) {
    set_memory(&session, 0, bodies[step % 2]);
    set_memory(&session, 1, bodies[1 - step % 2]);
    CHECK(clEnqueueNDRangeKernel(session.queue, session.kernel, 1, NULL, &items, &width, 0, NULL,
                                 NULL));
    if (step == 0)
      first_velocity = first_of(&session, velocities);
  }
  const cl_float4 first = first_of(&session, bodies[steps % 2]);
  const double taken = seconds_now() - began;

  check_first(start, count, &first_velocity);
  printf("%u bodies, %u steps in %.3f s on %s\n", count, steps, taken, session.device_name);
  printf("The first is now at (%.3f, %.3f, %.3f)\n", first.s[0], first.s[1], first.s[2]);

  CHECK(clReleaseMemObject(bodies[0]));
  CHECK(clReleaseMemObject(bodies[1]));
  CHECK(clReleaseMemObject(velocities));
  close_session(&session);
  free(start);
  free(at_rest);
  return 0;
}
