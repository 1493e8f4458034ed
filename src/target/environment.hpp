#pragma once

#include "support/process.hpp"

#include <memory>

namespace clforge {

class Target;

// The compilers for host code. Each is the words that start it, such as {"ccache", "gcc"}.
struct Toolchain {
  std::vector<std::string> c_compiler;
  std::vector<std::string> cxx_compiler;
  std::vector<std::string> c_flags;
  std::vector<std::string> cxx_flags;
  std::vector<std::string> link_flags;
  fs::path cmake_file; // The CMake toolchain file that these came from, if any.
  std::string triple;  // Empty unless it builds for another machine.
  std::map<std::string, std::string> cmake_settings; // Variables that CMake needs besides.
  bool is_automatic = false; // It was chosen for a target, as the environment names none.

  // Changes when the compilers or their flags do.
  std::string key() const;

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
  std::vector<std::string> targets;         // Where it runs, unless `--target` says.
  std::vector<std::string> emulator;        // Words that go before each of its programs.
  std::vector<fs::path> kernel_files;       // The project's, which its programs may load.

  // What stands on the target, as `target:PATH` names it. An empty path is looked for.
  std::vector<fs::path> target_headers;
  std::optional<fs::path> target_library;
  std::vector<fs::path> target_drivers;

  // These are set by `Targets::reach`, and otherwise all runs on this machine.
  std::shared_ptr<Target> target;
  fs::path agent;      // The one for its ABI, on the target.
  fs::path deployment; // The root of the project's deployment there, if that is in use.

  bool takes_files_from_target() const { return !target_headers.empty() || target_library; }
  // Whether its target is a machine with other files than this one's.
  bool is_remote() const;
  // "NAME", or "NAME at TARGET" if that is so.
  std::string label() const;
  // A variable as its programs see it; empty if it is not set.
  std::string variable(const std::string& variable_name) const;
  // Puts a folder first in a variable such as PATH.
  void prepend_to(const std::string& variable_name, const std::string& folder);
};

} // namespace clforge
