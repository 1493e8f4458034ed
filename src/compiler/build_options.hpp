#pragma once

#include <clforge/error.hpp>

#include <string>
#include <vector>

namespace clforge::compiler {

// What a driver answers with CL_INVALID_BUILD_OPTIONS.
struct OptionError : Error {
  explicit OptionError(Error error) : Error(std::move(error)) {}
};

struct Language {
  std::string name; // As for -cl-std=.
  int version = 0;  // Of OpenCL C. For C++ for OpenCL, the one that it builds on.
  bool is_cxx = false;

  // Takes "CL1.2", "1.2", "CLC++2021" and so on, in either case. Throws OptionError.
  static Language named(std::string_view name);
};

// The options of clBuildProgram and clCompileProgram, understood.
struct BuildOptions {
  Language language;       // Its version is 0 without -cl-std.
  bool optimize = true;    // No -cl-opt-disable.
  bool debug_info = false; // -g
  bool warnings = true;    // No -w.
  bool single_precision_constants = false;
  std::vector<std::string> clang_arguments; // All the rest, as Clang's front end spells it.

  // Throws OptionError. Vendors' `-cl-nv-`, `-cl-intel-` and such options are taken and ignored.
  static BuildOptions parse(const std::vector<std::string>& words);
};

} // namespace clforge::compiler
