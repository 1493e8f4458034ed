#pragma once

// Adds the checks to a kernel. docs/checks-design.md explains the scheme.

#include "device/check_selection.hpp"
#include "device/checks/map.hpp"
#include "device/jit/ir/reach.hpp"

namespace clforge::device::jit {

struct Instrumentation {
  Checks checks;
  // Tests in line for the accesses that need no checker. They pay only in optimised code.
  bool has_filters = false;
  // Keeps variables in memory, with their debug information.
  bool is_for_debugger = false;
};

// The module has its builtins and the host's layout, and no pass has run on it. The map depends on
// nothing but the kernel, the checks and `is_for_debugger`.
checks::Map instrument(llvm::Function& kernel, const Reach::LocalLayout& layout,
                       const Instrumentation& options);

} // namespace clforge::device::jit
