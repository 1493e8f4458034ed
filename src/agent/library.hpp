#pragma once

#include "program/api.hpp"

#define CLFORGE_AGENT_FUNCTIONS(X)                                                                 \
  X(clCreateBuffer)                                                                                \
  X(clCreateCommandQueue)                                                                          \
  X(clCreateContext)                                                                               \
  X(clCreateKernel)                                                                                \
  X(clEnqueueNDRangeKernel)                                                                        \
  X(clEnqueueReadBuffer)                                                                           \
  X(clEnqueueReadImage)                                                                            \
  X(clEnqueueWriteBuffer)                                                                          \
  X(clGetDeviceIDs)                                                                                \
  X(clGetEventInfo)                                                                                \
  X(clGetKernelInfo)                                                                               \
  X(clGetKernelWorkGroupInfo)                                                                      \
  X(clGetPlatformIDs)                                                                              \
  X(clReleaseCommandQueue)                                                                         \
  X(clReleaseContext)                                                                              \
  X(clReleaseEvent)                                                                                \
  X(clReleaseMemObject)                                                                            \
  X(clSetKernelArg)                                                                                \
  X(clWaitForEvents)

// Only tests with images or on the checking device need these.
#define CLFORGE_OPTIONAL_AGENT_FUNCTIONS(X)                                                        \
  X(clCreateImage)                                                                                 \
  X(clCreateImage2D)                                                                               \
  X(clCreateImage3D)                                                                               \
  X(clCreateSampler)                                                                               \
  X(clEnqueueMigrateMemObjects)                                                                    \
  X(clReleaseSampler)

namespace clforge::agent {

// An OpenCL library, opened at run time and never closed.
struct Library : Api {
  // Throws if it does not load, or lacks a function that the agent cannot do without.
  explicit Library(const std::string& name);

  std::string file;
  CLFORGE_AGENT_FUNCTIONS(CLFORGE_FUNCTION_MEMBER)
  CLFORGE_OPTIONAL_AGENT_FUNCTIONS(CLFORGE_FUNCTION_MEMBER)
};

// Why a loader would show no platform for this driver. Loaders themselves do not say.
std::string why_no_platform(const std::string& driver);

} // namespace clforge::agent
