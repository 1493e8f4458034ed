#include "protocol/device_profile.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace clforge {
namespace {

using nlohmann::json;

template <class T>
T value_of(const DeviceProfile& profile, std::string_view query) {
  const auto entry = profile.info.find(query);
  const T* value = entry == profile.info.end() ? nullptr : std::get_if<T>(&entry->second);
  return value ? *value : T{};
}

std::uint64_t number_from(const std::string& query, const json& value) {
  if (value.is_number_unsigned())
    return value;
  const double real = value.is_number() ? value.get<double>() : -1;
  if (real < 0 || real >= 0x1p64 || real != std::floor(real))
    throw Error(in_quotes(query) + " in a device profile must be a whole number, 0 or more");
  return static_cast<std::uint64_t>(real);
}

DeviceProfile::Value value_from(const std::string& query, const json& value) {
  if (value.is_boolean())
    return value.get<bool>();
  if (value.is_number())
    return number_from(query, value);
  // As text, a limit would be taken for none.
  for (const char* part : {"_MAX_", "_SIZE", "_BITS", "_SUPPORT", "_AVAILABLE"})
    if (value.is_string() && contains(query, part))
      throw Error(in_quotes(query) + " is text in a device profile")
          .hint("write its value without quotes");
  if (!value.is_array())
    return value.get<std::string>();
  if (value.empty() || !value.front().is_number())
    return value.get<std::vector<std::string>>();
  std::vector<std::uint64_t> numbers;
  for (const json& item : value)
    numbers.push_back(number_from(query, item));
  return numbers;
}

} // namespace

bool DeviceProfile::flag(std::string_view query) const {
  return value_of<bool>(*this, query);
}

std::uint64_t DeviceProfile::number(std::string_view query) const {
  return value_of<std::uint64_t>(*this, query);
}

std::string DeviceProfile::text(std::string_view query) const {
  return value_of<std::string>(*this, query);
}

std::vector<std::string> DeviceProfile::list(std::string_view query) const {
  return value_of<std::vector<std::string>>(*this, query);
}

std::vector<std::uint64_t> DeviceProfile::numbers(std::string_view query) const {
  return value_of<std::vector<std::uint64_t>>(*this, query);
}

bool DeviceProfile::lists(std::string_view query, std::string_view item) const {
  const auto items = list(query);
  return std::find(items.begin(), items.end(), item) != items.end();
}

// Oclgrind claims every type, and runs on the CPU.
std::string DeviceProfile::type() const {
  if (lists("CL_DEVICE_TYPE", "CL_DEVICE_TYPE_CPU"))
    return "cpu";
  if (lists("CL_DEVICE_TYPE", "CL_DEVICE_TYPE_GPU"))
    return "gpu";
  return lists("CL_DEVICE_TYPE", "CL_DEVICE_TYPE_ACCELERATOR") ? "accelerator" : "custom";
}

int DeviceProfile::api_version() const {
  return parse_version(text("CL_DEVICE_VERSION"));
}

// OpenCL 1.0 has no such query.
int DeviceProfile::language_version() const {
  return std::max(100, parse_version(text("CL_DEVICE_OPENCL_C_VERSION")));
}

bool DeviceProfile::supports_language(int version) const {
  return version <= language_version() ||
         lists("CL_DEVICE_OPENCL_C_ALL_VERSIONS", version_text(version));
}

int parse_version(std::string_view text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  for (std::size_t i = 0; i + 2 < text.size(); ++i)
    if (is_digit(text[i]) && text[i + 1] == '.' && is_digit(text[i + 2]))
      return (text[i] - '0') * 100 + (text[i + 2] - '0') * 10;
  return 0;
}

std::string version_text(int version) {
  return std::to_string(version / 100) + "." + std::to_string(version / 10 % 10);
}

void to_json(json& out, const DeviceProfile& profile) {
  out = {{"name", profile.name()}, {"platform", profile.platform()}, {"type", profile.type()}};
  json& info = out["info"] = json::object();
  for (const auto& [query, value] : profile.info)
    info[query] = std::visit([](const auto& held) { return json(held); }, value);
}

void from_json(const json& in, DeviceProfile& profile) {
  profile.info.clear();
  for (const auto& [key, value] : in.at("info").get_ref<const json::object_t&>()) {
    std::string query = key;
    for (char& c : query)
      c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    profile.info[query] = value_from(query, value);
  }
}

std::string profile_text(const DeviceProfile& profile) {
  return json(profile).dump(-1, ' ', true, json::error_handler_t::replace);
}

DeviceProfile profile_from_text(std::string_view text) {
  try {
    return json::parse(text).get<DeviceProfile>();
  } catch (const json::exception& error) {
    throw Error(error.what());
  }
}

} // namespace clforge
