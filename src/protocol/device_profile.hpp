#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace clforge {

// What a device and its platform say of themselves, under OpenCL's own names for the queries, such
// as CL_DEVICE_LOCAL_MEM_SIZE and CL_PLATFORM_NAME. A query that the driver refuses is absent.
//
// Extensions, features, versions ("1.2") and bit fields (their constants' names) are lists of text.
// As JSON a profile is one object: `name`, `platform` and `type` for readers, and `info` with every
// query. Only `info` is read back.
struct DeviceProfile {
  using Value = std::variant<bool, std::uint64_t, std::string, std::vector<std::string>,
                             std::vector<std::uint64_t>>;

  std::map<std::string, Value, std::less<>> info;

  // An absent query, or one of another type, gives false, zero or nothing.
  bool flag(std::string_view query) const;
  std::uint64_t number(std::string_view query) const;
  std::string text(std::string_view query) const;
  std::vector<std::string> list(std::string_view query) const;
  std::vector<std::uint64_t> numbers(std::string_view query) const;
  bool lists(std::string_view query, std::string_view item) const;

  std::string name() const { return text("CL_DEVICE_NAME"); }
  std::string platform() const { return text("CL_PLATFORM_NAME"); }
  // "cpu", "gpu", "accelerator" or "custom".
  std::string type() const;
  bool has_extension(std::string_view name) const { return lists("CL_DEVICE_EXTENSIONS", name); }

  // Versions are 100 * major + 10 * minor, as in CL_TARGET_OPENCL_VERSION.
  int api_version() const;
  // The OpenCL C version of CL_DEVICE_OPENCL_C_VERSION. A 3.0 device may say 1.2 there.
  int language_version() const;
  bool supports_language(int version) const;
};

// The first "MAJOR.MINOR" in `text` as such a number, or 0.
int parse_version(std::string_view text);
// 120 as "1.2".
std::string version_text(int version);

void to_json(nlohmann::json& out, const DeviceProfile& profile);
void from_json(const nlohmann::json& in, DeviceProfile& profile);

// The same as text, for files that need no JSON of their own. The second throws `Error`.
std::string profile_text(const DeviceProfile& profile);
DeviceProfile profile_from_text(std::string_view text);

} // namespace clforge
