#pragma once

#include "device/jit/fixture.hpp"

namespace clforge::test {

template <typename T>
device::BufferArgument buffer(std::vector<T>& values) {
  return {reinterpret_cast<std::byte*>(values.data()), values.size() * sizeof(T)};
}

// Builds a program of one kernel, runs it in work-groups of one, and returns what it printed.
inline std::string run_kernel(const std::string& source, std::size_t work_items,
                              const std::vector<device::Argument>& arguments = {}) {
  ::setenv("CLFORGE_CACHE_SIZE", "0", 1); // Keeps the test out of the user's cache.
  const auto built = device::jit::build("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + source,
                                        "-cl-std=CL3.0", jit_device());
  if (!built.program)
    throw Error("cannot build " + source).because(built.log);
  return built.program->kernels().front()->run({.global_size = {work_items, 1, 1}}, arguments);
}

} // namespace clforge::test
