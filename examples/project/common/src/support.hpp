#pragma once

// OpenCL's C++ bindings, the choice of a device, and the handling of errors.

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#define CL_HPP_TARGET_OPENCL_VERSION CL_TARGET_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <clforge/program.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

inline std::vector<cl::Platform> all_platforms() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  return platforms;
}

inline std::vector<cl::Device> devices_of(const cl::Platform& platform, cl_device_type type) {
  std::vector<cl::Device> devices;
  platform.getDevices(type, &devices);
  return devices;
}

// The device that `clforge run --device` chose; or else the first GPU, or else the first of all.
inline cl::Device choose_device() {
  const char* platform_index = std::getenv("CLFORGE_PLATFORM_INDEX");
  const char* device_index = std::getenv("CLFORGE_DEVICE_INDEX");
  if (platform_index && device_index)
    return devices_of(all_platforms().at(std::stoul(platform_index)), CL_DEVICE_TYPE_ALL)
        .at(std::stoul(device_index));
  for (const cl_device_type type :
       {cl_device_type{CL_DEVICE_TYPE_GPU}, cl_device_type{CL_DEVICE_TYPE_ALL}})
    for (const cl::Platform& platform : all_platforms())
      if (const auto devices = devices_of(platform, type); !devices.empty())
        return devices.front();
  throw std::runtime_error("there is no OpenCL device; `clforge doctor` says why");
}

// A device, with a context, a command-queue and a program for it.
struct Session {
  // The build puts kernels beside the program, and defines CLFORGE_KERNEL_OPTIONS.
  explicit Session(const char* kernel_file, cl::Device chosen = choose_device())
      : device(std::move(chosen)), context(device),
        queue(context, device, CL_QUEUE_PROFILING_ENABLE),
        program(clforge::Program::from_file(context, kernel_file, CLFORGE_KERNEL_OPTIONS)
                    .as<cl::Program>()) {}

  std::string device_name() const { return device.getInfo<CL_DEVICE_NAME>(); }

  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  cl::Program program;
};

// The number that is the program's argument at `index`, or `usual` if there is none.
inline cl_uint count_argument(const std::vector<std::string>& arguments, std::size_t index,
                              cl_uint usual) {
  if (index >= arguments.size())
    return usual;
  char* end = nullptr;
  const long long count = std::strtoll(arguments[index].c_str(), &end, 10);
  if (*end != '\0' || count < 1 || count > CL_INT_MAX)
    throw std::runtime_error("`" + arguments[index] + "` is no number from 1 to 2147483647");
  return static_cast<cl_uint>(count);
}

// Runs `job` on the program's arguments, and gives the exit status.
inline int run_main(int argc, char** argv, void (*job)(const std::vector<std::string>&)) {
  try {
    job({argv + 1, argv + argc});
    return EXIT_SUCCESS;
  } catch (const cl::Error& error) {
    std::fprintf(stderr,
                 "error: %s gave %d; `clforge doctor` checks the drivers, and `clforge run "
                 "--sanitize` the program\n",
                 error.what(), error.err());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  return EXIT_FAILURE;
}
