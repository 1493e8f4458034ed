#pragma once

// What a device SELECTOR means, apart from any loaded driver, so that it holds for saved runs too.

#include <string>

namespace clforge {

// In `--device`, and among an environment's drivers.
inline constexpr const char* builtin_name = "builtin";

// Whether a selector means the built-in device. Text that just happens to be in its name, such as
// `in` or `device`, does not.
bool names_builtin(std::string_view selector);

// Whether it is text in a driver's name, and not a type of device.
bool names_driver(std::string_view selector, std::string_view driver);

struct DeviceNames {
  std::string label;
  std::string platform;
  std::string type;
  std::string driver; // `builtin_name` for the built-in device.

  // As `Device::matches`.
  bool matches(std::string_view selector) const;
};

} // namespace clforge
