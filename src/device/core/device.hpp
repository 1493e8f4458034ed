#pragma once

#include "device/core/region.hpp"
#include "protocol/device_profile.hpp"

#include <CL/cl.h>

#include <optional>

namespace clforge::device::core {

// The one device: its limits and features, after those of any profile that it has taken on. It is
// fixed when it is first asked for.
class Device {
public:
  // Throws, each time, if a variable of device/settings.hpp is malformed.
  static const Device& get();

  struct Limit {
    std::uint64_t value = 0;
    std::size_t width = 0; // Of the query's answer, in bytes.
  };

  // Its name, versions, limits, extensions and OpenCL C features.
  const DeviceProfile& profile() const { return profile_; }
  // That, with OpenCL C 2.0. Many programs ask for it, though few use the pipes and device-side
  // enqueue that keep the device from claiming it.
  const DeviceProfile& compiler_profile() const { return compiler_profile_; }

  // Empty unless the query is for a limit that a profile can set.
  std::optional<Limit> find_limit(cl_device_info query) const;
  std::size_t limit(cl_device_info query) const { return limits_.at(query).value; }
  const Triple& item_sizes() const { return item_sizes_; }

  bool has_images() const { return has_images_; }
  bool has_non_uniform_groups() const { return has_non_uniform_groups_; }
  bool has_feature(std::string_view name) const {
    return profile_.lists("CL_DEVICE_OPENCL_C_FEATURES", name);
  }

  cl_device_type type() const { return type_; }
  // Whether a request for devices of these types gets this one.
  bool answers(cl_device_type request) const;

private:
  Device();
  void set_limits(const DeviceProfile& model);
  void set_features(const DeviceProfile& model);

  DeviceProfile profile_;
  DeviceProfile compiler_profile_;
  std::map<cl_device_info, Limit> limits_;
  Triple item_sizes_ = {};
  bool has_images_ = true;
  bool has_non_uniform_groups_ = true;
  cl_device_type type_;
};

} // namespace clforge::device::core
