#pragma once

// What the two programs of bench/load measure.

#include <CL/cl.h>

#include <chrono>
#include <iostream>
#include <vector>

// Makes the program's kernels, and prints the milliseconds since `start`. Gives the exit status.
inline int finish_load(cl_program program, std::chrono::steady_clock::time_point start) {
  std::vector<cl_kernel> kernels(1000);
  if (clCreateKernelsInProgram(program, kernels.size(), kernels.data(), nullptr) != CL_SUCCESS)
    return 1;
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::cout << time.count() << "\n";
  return 0;
}
