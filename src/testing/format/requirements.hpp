#pragma once

#include "protocol/device_profile.hpp"
#include "testing/format/words.hpp"

namespace clforge::runner {

// What a device must be or have for a test to run on it.
class Requirements {
public:
  // Adds the keys that state requirements. They write to this object.
  void add_keys(KeyTable& table);

  // Why the test is to be skipped on this device, if it is.
  std::optional<std::string> unmet_by(const DeviceProfile& device) const;

private:
  std::string platform_regex_;
  std::string device_regex_;
  std::vector<std::string> platform_extensions_;
  std::vector<std::string> device_extensions_;
  std::vector<std::string> features_;
  bool needs_images_ = false;
  int api_version_ = 0;
};

} // namespace clforge::runner
