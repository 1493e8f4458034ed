#include "compiler/profiles.hpp"

#include "base/text.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/suggestion.hpp"

#include <clforge/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace clforge::compiler {
namespace {

std::vector<NamedProfile> read_profiles(const fs::path& file, const std::string& name) {
  const nlohmann::json content = read_json_file(file);
  const auto refusal = [&](const std::string& cause) {
    return Error("cannot use " + in_quotes(file.native()) + " as a device profile")
        .because(cause)
        .hint("make one with `clforge devices --json`");
  };
  std::vector<DeviceProfile> devices;
  try {
    if (content.value("format", 1) > 1)
      throw refusal("a later clforge wrote it");
    if (content.contains("info"))
      devices = {content.get<DeviceProfile>()};
    else
      content.at("devices").get_to(devices);
  } catch (const nlohmann::json::exception&) {
    throw refusal("it has no `devices` list with an `info` table of OpenCL's queries for each");
  }
  if (devices.empty())
    throw refusal("it lists no device");

  std::vector<NamedProfile> profiles;
  for (DeviceProfile& device : devices) {
    if (device.api_version() < 100)
      throw refusal("a device has no CL_DEVICE_VERSION");
    profiles.push_back(
        {devices.size() == 1 ? name : name + " (" + device.name() + ")", std::move(device)});
  }
  return profiles;
}

} // namespace

std::vector<std::string> profile_names() {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(installed_data("profiles")))
    names.push_back(entry.path().stem());
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<NamedProfile> load_profiles(const std::string& name_or_file, const fs::path& folder) {
  const std::string name = lower(name_or_file);
  if (const fs::path own = installed_data("profiles") / (name + ".json");
      !contains(name, "/") && is_file(own))
    return read_profiles(own, name);
  if (const fs::path file = folder / name_or_file; fs::exists(file))
    return read_profiles(file, name_or_file);
  throw Error("there is no profile or file called " + in_quotes(name_or_file))
      .hint(suggestion(name, profile_names()));
}

} // namespace clforge::compiler
