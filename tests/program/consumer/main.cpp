#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <clforge/program.hpp>

#include <CL/opencl.hpp>

#include <iostream>

int main() {
  try {
    const cl::Context context(CL_DEVICE_TYPE_ALL);
    const auto program = clforge::Program::from_file(context, "answer.cl", {"-DANSWER=42"});
    const cl::Buffer out(context, CL_MEM_WRITE_ONLY, sizeof(int));
    cl::CommandQueue queue(context);
    cl::KernelFunctor<cl::Buffer>(program.as<cl::Program>(),
                                  "answer")(cl::EnqueueArgs(queue, cl::NDRange(1)), out);
    int answer = 0;
    queue.enqueueReadBuffer(out, CL_TRUE, 0, sizeof answer, &answer);
    std::cout << answer << "\n";
    clforge::Program::from_file(context, "answer.cl");
  } catch (const clforge::BuildError& error) {
    std::cout << error.what() << "\n";
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
  }
  return 1;
}
