#pragma once

#include "support/process.hpp"

namespace clforge {

// The compilers for host code. Each is the words that start it, such as {"ccache", "gcc"}.
struct Toolchain {
  std::vector<std::string> c_compiler;
  std::vector<std::string> cxx_compiler;
  std::vector<std::string> c_flags;
  std::vector<std::string> cxx_flags;
  std::vector<std::string> link_flags;
  fs::path cmake_file; // The CMake toolchain file that these came from, if any.
  std::string triple;  // Empty unless it builds for another machine.

  // CC, CXX, CFLAGS, CXXFLAGS and LDFLAGS, or else `cc` and `c++`.
  static Toolchain of_host();
};

// What code is built against and run on. A member left empty means the machine's own.
struct Environment {
  std::string name = "host";
  std::vector<fs::path> headers; // Folders that hold `CL/`. No other OpenCL header may be used.
  fs::path library;              // The OpenCL library: a loader, or a driver on its own.
  int api = 300;                 // CL_TARGET_OPENCL_VERSION.
  Toolchain toolchain = Toolchain::of_host();
  std::vector<std::string> kernel_compiler; // An offline compiler's words; empty for clforge's.
  std::vector<fs::path> drivers;            // `.icd` files, their folders, libraries, `builtin`.
  Variables variables;                      // For agents and test programs.
};

} // namespace clforge
