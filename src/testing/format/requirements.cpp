#include "testing/format/requirements.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <regex.h>

namespace clforge::runner {
namespace {

// POSIX extended syntax, as piglit has. Empty if the pattern is not valid.
std::optional<bool> regex_finds(const std::string& pattern, const std::string& text) {
  constexpr std::size_t longest_pattern = 1000;
  regex_t compiled;
  if (pattern.size() > longest_pattern ||
      ::regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    return std::nullopt;
  const bool found = ::regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  ::regfree(&compiled);
  return found;
}

auto regex_into(std::string& pattern) {
  return [&pattern](const Entry& entry) {
    if (!regex_finds(entry.value, ""))
      throw entry.place.error(
          fmt::format("`{}` is no POSIX extended regular expression", entry.value));
    pattern = entry.value;
  };
}

auto names_into(std::vector<std::string>& names) {
  return [&names](const Entry& entry) {
    for (std::string& name : words(replace_all(entry.value, ",", " ")))
      names.push_back(std::move(name));
  };
}

} // namespace

void Requirements::add_keys(KeyTable& table) {
  table["platform_regex"] = regex_into(platform_regex_);
  table["device_regex"] = regex_into(device_regex_);
  table["require_platform_extensions"] = names_into(platform_extensions_);
  table["require_device_extensions"] = names_into(device_extensions_);
  table["require_features"] = names_into(features_);
  table["need_image_support"] = [this](const Entry& entry) { needs_images_ = as_bool(entry); };
  table["api_version_min"] = [this](const Entry& entry) { api_version_ = as_version(entry); };
}

std::optional<std::string> Requirements::unmet_by(const DeviceProfile& device) const {
  if (!platform_regex_.empty() && regex_finds(platform_regex_, device.platform()) != true)
    return fmt::format("the platform's name does not match `{}`", platform_regex_);
  if (!device_regex_.empty() && regex_finds(device_regex_, device.name()) != true)
    return fmt::format("the device's name does not match `{}`", device_regex_);
  for (const std::string& name : platform_extensions_)
    if (!device.lists("CL_PLATFORM_EXTENSIONS", name))
      return "the platform lacks " + name;
  for (const std::string& name : device_extensions_)
    if (!device.has_extension(name))
      return "the device lacks " + name;
  for (const std::string& name : features_)
    if (!device.lists("CL_DEVICE_OPENCL_C_FEATURES", name))
      return "the device lacks " + name;
  if (needs_images_ && !device.flag("CL_DEVICE_IMAGE_SUPPORT"))
    return "the device has no images";
  if (device.api_version() < api_version_)
    return fmt::format("it needs OpenCL {}, and the device has {}", version_text(api_version_),
                       version_text(device.api_version()));
  return std::nullopt;
}

} // namespace clforge::runner
