#pragma once

#include "compiler/build_options.hpp"
#include "protocol/device_profile.hpp"

#include <set>

namespace clforge::compiler {

// What a device offers to a program in one version of the language.
struct DeviceFeatures {
  // `asked` has version 0 for the device's default, which is its highest OpenCL C 1.x.
  DeviceFeatures(const DeviceProfile& profile, const Language& asked);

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
