#include "sdk/versions.hpp"

#include <algorithm>
#include <charconv>

namespace clforge::sdk {
namespace {

// Moves a number from the start of `text` to the end of `version`, if one is there.
bool take_number(std::string_view& text, Version& version) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc())
    return false;
  text.remove_prefix(end - text.data());
  version.push_back(number);
  return true;
}

// Empty if the tag does not fit.
Version numbers_of(std::string_view tag, std::string_view pattern) {
  Version version;
  for (const char wanted : pattern) {
    if (wanted == '#' ? !take_number(tag, version) : !tag.starts_with(wanted))
      return {};
    tag.remove_prefix(wanted == '#' ? 0 : 1);
  }
  return tag.empty() ? version : Version();
}

} // namespace

Version first_version(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  Version version;
  while (take_number(text, version) && text.starts_with('.'))
    text.remove_prefix(1);
  return version;
}

std::string newest_tag(const std::vector<std::string>& tags, std::string_view pattern,
                       const std::string& current) {
  const std::string* newest = &current;
  for (const std::string& tag : tags)
    if (numbers_of(tag, pattern) > numbers_of(*newest, pattern))
      newest = &tag;
  return *newest;
}

} // namespace clforge::sdk
