#pragma once

#include "compiler/build_options.hpp"
#include "protocol/device_profile.hpp"

#include <array>
#include <set>

namespace clforge::compiler {

// Errors only since Clang 21 and 22. Drivers have earlier versions, which warn.
inline constexpr std::array as_drivers_warn = {"-Wno-error=incompatible-pointer-types",
                                               "-Wno-error=parentheses"};

// What a device offers to a program in one version of the language.
struct DeviceFeatures {
  // `asked` has version 0 for the device's default, which is its highest OpenCL C 1.x.
  DeviceFeatures(const DeviceProfile& profile, const Language& asked);

  // Whether the source sees this one of `names` as a macro.
  bool is_macro(const std::string& name) const;

  Language language;
  bool has_language;
  bool images;
  bool int64;
  // Extensions and `__opencl_c_` features, made consistent: Clang refuses one of a pair such as
  // cl_khr_fp64 and __opencl_c_fp64 without the other, and drivers before 3.0 list no features.
  std::set<std::string> names;
  // The specification's macros that depend on the device, as "-DNAME=VALUE" and "-UNAME".
  std::vector<std::string> macros;
};

} // namespace clforge::compiler
