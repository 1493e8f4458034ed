#pragma once

#include "base/files.hpp"
#include "protocol/device_profile.hpp"

namespace clforge::compiler {

struct NamedProfile {
  std::string name;
  DeviceProfile profile;
};

// An ordinary desktop device, with the smallest limits that are common among them.
inline constexpr const char* default_profile = "desktop";

// The profiles that come with clforge, sorted.
std::vector<std::string> profile_names();

// One of those by name, or each device in a file from `clforge devices --json`. A relative path
// starts at `folder`.
std::vector<NamedProfile> load_profiles(const std::string& name_or_file,
                                        const fs::path& folder = {});

} // namespace clforge::compiler
