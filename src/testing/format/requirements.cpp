#include "testing/format/requirements.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <regex.h>

namespace clforge::runner {
namespace {

// regcomp writes each repeat out, so repeats of repeats take exponential memory. It can also
// recurse without end on a back-reference, which extended syntax does not have anyway.
bool is_within_limits(std::string_view pattern) {
  constexpr std::size_t max_size = 1000;
  constexpr std::size_t max_count = 255; // The least that POSIX allows.
  constexpr std::size_t max_written_size = 20'000;
  std::size_t written_size = pattern.size();
  for (std::size_t i = 0; i + 1 < pattern.size() && i < max_size; ++i) {
    const char next = pattern[i + 1];
    std::size_t count = next == '+' && contains(")*+?}", pattern.substr(i, 1)) ? 2 : 1;
    if (pattern[i] == '{') {
      count = 2; // `{1,}` is `+`.
      for (const std::string_view bound : split(split(pattern.substr(i + 1), '}').front(), ','))
        count = std::max<std::size_t>(count, std::strtoul(std::string(bound).c_str(), nullptr, 10));
    }
    written_size *= count;
    if ((pattern[i] == '\\' && next >= '0' && next <= '9') || count > max_count ||
        written_size > max_written_size)
      return false;
  }
  return pattern.size() <= max_size;
}

// POSIX extended syntax, as piglit has. Empty if the pattern is not valid.
std::optional<bool> regex_finds(const std::string& pattern, const std::string& text) {
  regex_t compiled;
  if (::regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    return std::nullopt;
  const bool found = ::regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  ::regfree(&compiled);
  return found;
}

auto regex_into(std::string& pattern) {
  return [&pattern](const Entry& entry) {
    if (!is_within_limits(entry.value))
      throw entry.place.error(fmt::format("`{}` is past the limits of a pattern", entry.key))
          .because("it is too long, repeats too much, or has a back-reference")
          .hint("match a part of the name; the pattern need not cover all of it");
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
