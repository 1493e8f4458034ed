#pragma once

#include "target/driver.hpp"

namespace clforge {

struct Device {
  std::shared_ptr<Driver> driver;
  std::size_t index = 0; // Among the driver's devices.
  std::string label;     // Its name, with a number after it if another device has the same.

  const DeviceProfile& profile() const { return driver->devices()[index].profile; }
  // Its driver's, and CLFORGE_PLATFORM_INDEX and CLFORGE_DEVICE_INDEX, which say that it is meant.
  Variables program_variables() const;
  // `cpu`, `gpu`, `accelerator`, or text in its own, its platform's or its driver's name.
  // Only its own names select the built-in device.
  bool matches(std::string_view selector) const;
};

// All that an environment's drivers offer.
struct DeviceSurvey {
  std::vector<Device> devices;
  std::vector<Error> failures;            // One for each driver that did not load.
  std::vector<std::string> empty_drivers; // Those that loaded and list no device.
  std::string target;                     // Empty for this machine.
};

inline constexpr Seconds default_start_limit{60};

// Loads each driver in an agent of its own, side by side.
DeviceSurvey survey_devices(const Environment& environment,
                            Seconds start_limit = default_start_limit);

// The same, and the built-in device after them unless the environment has drivers of its own.
DeviceSurvey survey_with_builtin(const Environment& environment);

void warn_of_empty_drivers(const DeviceSurvey& survey);
// The built-in device in a list must not hide that the machine has no other.
void warn_of_gpu_without_driver(const Environment& environment, const DeviceSurvey& survey);
Error no_device_error(const DeviceSurvey& survey);

// The devices that any of `selectors` matches, or all if there are none. It throws rather than give
// fewer than were meant: if a driver fails to load, a selector matches nothing, or there is no
// device. A selector found in a driver's name stands for such drivers alone, so if all selectors
// are like that, no other driver is loaded.
//
// The built-in device is given only if it is selected or is among the environment's drivers; or,
// with a notice, if there are no selectors and the machine has no driver and no GPU.
std::vector<Device> select_devices(const Environment& environment,
                                   const std::vector<std::string>& selectors,
                                   Seconds start_limit = default_start_limit);

} // namespace clforge
