#pragma once

#include "device/checks/buffer.hpp"
#include "device/kernel_call.hpp"

#include <span>

namespace clforge::device::jit {

class Kernel {
public:
  virtual ~Kernel() = default;

  virtual const Signature& signature() const = 0;

  // Runs all work-groups, on all cores, and returns what they printed. The caller has checked the
  // range and the arguments, one a parameter. Native code is made when it is first needed. Throws
  // `Error` or `std::bad_alloc` if the launch cannot be had. If the device checks kernels,
  // `buffers` has one for each argument.
  virtual std::string run(const Range& range, std::span<const Argument> arguments,
                          std::span<const checks::Buffer> buffers = {}) const = 0;
};

} // namespace clforge::device::jit
