#include "target/selector.hpp"

#include "base/text.hpp"
#include "device/settings.hpp"

namespace clforge {
namespace {

bool is_type(std::string_view selector) {
  const std::string name = lower(selector);
  return name == "cpu" || name == "gpu" || name == "accelerator";
}

} // namespace

bool names_builtin(std::string_view selector) {
  const std::string text = lower(selector);
  return text == builtin_name ||
         (contains(device::device_name, text) &&
          (contains(text, "built") || contains(text, device::platform_name)));
}

bool names_driver(std::string_view selector, std::string_view driver) {
  return !is_type(selector) && contains_ignoring_case(driver, selector);
}

bool DeviceNames::matches(std::string_view selector) const {
  if (driver == builtin_name || lower(selector) == builtin_name)
    return driver == builtin_name && names_builtin(selector);
  if (is_type(selector))
    return type == lower(selector);
  return contains_ignoring_case(label, selector) || contains_ignoring_case(platform, selector) ||
         names_driver(selector, driver);
}

} // namespace clforge
