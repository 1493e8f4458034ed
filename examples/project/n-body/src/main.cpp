// Lets a spiral of stars fall together, and checks the first of them against the host.
// Arguments: [BODIES [STEPS]]

#include "support.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

using Bodies = std::vector<cl_float4>;

constexpr float time_step = 0.01f;
constexpr float softening = 0.01f;

static Bodies spiral(cl_uint count) {
  Bodies bodies(count);
  const float mass = 1.0f / static_cast<float>(count);
  for (cl_uint i = 0; i < count; ++i) {
    const float radius = 1.0f - mass * static_cast<float>(i);
    const float angle = 40.0f * radius;
    bodies[i] = {{radius * std::cos(angle), radius * std::sin(angle), 0.1f * radius, mass}};
  }
  return bodies;
}

// Throws unless the first body, which was at rest, has this velocity after one step.
static void check_first(const Bodies& bodies, const cl_float4& velocity) {
  double expected[3] = {};
  for (const cl_float4& body : bodies) {
    const double offset[3] = {body.s[0] - bodies[0].s[0], body.s[1] - bodies[0].s[1],
                              body.s[2] - bodies[0].s[2]};
    const double squared = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
    for (int axis = 0; axis < 3; ++axis)
      expected[axis] += time_step * body.s[3] * offset[axis] / std::pow(squared + softening, 1.5);
  }
  for (int axis = 0; axis < 3; ++axis)
    if (!(std::abs(velocity.s[axis] - expected[axis]) < 1e-4))
      throw std::runtime_error("the first body's velocity is wrong");
}

static void simulate(const std::vector<std::string>& arguments) {
  const cl_uint count = count_argument(arguments, 0, 500);
  const cl_uint steps = count_argument(arguments, 1, 10);
  Bodies start = spiral(count);
  Bodies at_rest(count);

  Session session("n_body.cl");
  cl::Buffer bodies(session.queue, start.begin(), start.end(), false);
  cl::Buffer moved(session.context, CL_MEM_READ_WRITE, count * sizeof(cl_float4));
  const cl::Buffer velocities(session.queue, at_rest.begin(), at_rest.end(), false);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::LocalSpaceArg, cl_uint, float, float>
      advance(session.program, "advance");
  const std::size_t width = std::min<std::size_t>(
      64, advance.getKernel().getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(session.device));
  const cl::EnqueueArgs range(session.queue, (count + width - 1) / width * width, width);

  const auto began = std::chrono::steady_clock::now();
  cl_float4 first_velocity = {};
  for (cl_uint step = 0; step < steps; ++step) {
    advance(range, bodies, moved, velocities, cl::Local(width * sizeof(cl_float4)), count,
            time_step, softening);
    std::swap(bodies, moved);
    if (step == 0)
      session.queue.enqueueReadBuffer(velocities, CL_TRUE, 0, sizeof first_velocity,
                                      &first_velocity);
  }
  cl_float4 first = {};
  session.queue.enqueueReadBuffer(bodies, CL_TRUE, 0, sizeof first, &first);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;

  check_first(start, first_velocity);
  std::printf("%u bodies, %u steps in %.3f s on %s\n", count, steps, taken.count(),
              session.device_name().c_str());
  std::printf("The first is now at (%.3f, %.3f, %.3f)\n", first.s[0], first.s[1], first.s[2]);
}

int main(int argc, char** argv) {
  return run_main(argc, argv, simulate);
}
