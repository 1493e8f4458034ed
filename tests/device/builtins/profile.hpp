#pragma once

#include "device/builtins/library.hpp"
#include "protocol/device_profile.hpp"

namespace clforge::test {

// A device that offers just what the builtins say that they provide.
inline DeviceProfile builtins_profile() {
  using Names = std::vector<std::string>;
  Names extensions = device::builtins::extensions();
  extensions.emplace_back("cl_ext_cxx_for_opencl");
  return {{{"CL_DEVICE_VERSION", std::string("OpenCL 3.0")},
           {"CL_DEVICE_OPENCL_C_VERSION", std::string("OpenCL C 1.2")},
           {"CL_DEVICE_OPENCL_C_ALL_VERSIONS", Names{"1.0", "1.1", "1.2", "3.0"}},
           {"CL_DEVICE_IMAGE_SUPPORT", true},
           {"CL_DEVICE_EXTENSIONS", extensions},
           {"CL_DEVICE_OPENCL_C_FEATURES", device::builtins::features()}}};
}

} // namespace clforge::test
