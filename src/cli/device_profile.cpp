#include "cli/device_profile.hpp"

#include "base/text.hpp"
#include "compiler/profiles.hpp"
#include "device/settings.hpp"

#include <clforge/error.hpp>

namespace clforge::cli {

Variables device_profile_variables(const std::string& name_or_file) {
  if (name_or_file.empty())
    return {};
  auto profiles = compiler::load_profiles(name_or_file);
  // `clforge devices --json` lists the built-in device beside the one that was meant.
  const auto is_builtin = [](const compiler::NamedProfile& named) {
    return named.profile.platform() == device::platform_name;
  };
  if (profiles.size() == 2 && is_builtin(profiles.back()))
    profiles.pop_back();
  if (profiles.size() != 1)
    throw Error("cannot give the built-in device the profile " + in_quotes(name_or_file))
        .because("the file lists " + counted(profiles.size(), "device"))
        .hint("save one of them with `clforge devices --json --device SELECTOR`");
  return {{device::profile_variable, profile_text(profiles.front().profile)}};
}

} // namespace clforge::cli
