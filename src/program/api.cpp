#include "program/api.hpp"

#include "base/text.hpp"

namespace clforge {

cl_platform_id platform_of(const Api& api, cl_device_id device) {
  return query_value<cl_platform_id>(api.clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

DeviceIdentity identity_of(const Api& api, cl_device_id device) {
  const auto trimmed = [](const std::string& text) { return std::string(trim(text)); };
  return {trimmed(query_text(api.clGetPlatformInfo, platform_of(api, device), CL_PLATFORM_NAME)),
          trimmed(query_text(api.clGetDeviceInfo, device, CL_DEVICE_NAME)),
          trimmed(query_text(api.clGetDeviceInfo, device, CL_DRIVER_VERSION))};
}

} // namespace clforge
