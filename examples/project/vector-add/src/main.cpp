// Adds two vectors on the device, and checks the sums.
// Arguments: [COUNT]

#include "support.hpp"

static void add_vectors(const std::vector<std::string>& arguments) {
  const cl_uint count = count_argument(arguments, 0, 4096);
  std::vector<float> a(count);
  std::vector<float> b(count);
  for (cl_uint i = 0; i < count; ++i) {
    a[i] = static_cast<float>(i % 1000);
    b[i] = 0.5f * static_cast<float>(i % 77);
  }

  Session session("vector_add.cl");
  const cl::Buffer device_a(session.queue, a.begin(), a.end(), true);
  const cl::Buffer device_b(session.queue, b.begin(), b.end(), true);
  const cl::Buffer device_sum(session.context, CL_MEM_WRITE_ONLY, count * sizeof(float));
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer> vector_add(session.program, "vector_add");
  vector_add({session.queue, cl::NDRange(count)}, device_a, device_b, device_sum);
  std::vector<float> sum(count);
  cl::copy(session.queue, device_sum, sum.begin(), sum.end());

  for (cl_uint i = 0; i < count; ++i)
    if (sum[i] != a[i] + b[i])
      throw std::runtime_error("sum " + std::to_string(i) + " is wrong");
  std::printf("Added %u pairs correctly on %s\n", count, session.device_name().c_str());
}

int main(int argc, char** argv) {
  return run_main(argc, argv, add_vectors);
}
