#pragma once

// What the benchmarks that are plain OpenCL programs share.

#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>

// Not 1, which the scripts take for failed tests.
inline void check(cl_int status) {
  if (status != CL_SUCCESS) {
    std::fprintf(stderr, "OpenCL error %d\n", status);
    std::exit(2);
  }
}

struct FirstDevice {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
};

// Of the first platform.
inline FirstDevice open_first_device() {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  return {device, context, clCreateCommandQueue(context, device, 0, nullptr)};
}
