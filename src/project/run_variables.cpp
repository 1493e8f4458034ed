#include "project/run_variables.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "support/terminal.hpp"
#include "target/builtin.hpp"
#include "target/devices.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge {
namespace {

Device one_device(const Environment& environment, const std::string& selector) {
  const std::vector<Device> devices = select_devices(
      environment, selector.empty() ? std::vector<std::string>() : std::vector{selector});
  const auto gpu = std::find_if(devices.begin(), devices.end(), [](const Device& device) {
    return device.profile().type() == "gpu";
  });
  const Device& chosen = gpu == devices.end() ? devices.front() : *gpu;
  if (devices.size() > 1)
    print_to_stderr(fmt::format("note: of {}, `{}` is used; `--device` chooses another\n",
                                counted(devices.size(), "device"), chosen.label));
  return chosen;
}

// As `Driver::variables`, but with the driver's `.icd` file and the library's links in `parent`.
Variables isolating(const Device& device, const Environment& environment, const fs::path& parent) {
  const std::string& driver = device.driver->library();
  const fs::path folder = parent / KeyBuilder().add(driver).add(environment.library.native()).key();
  fs::create_directories(folder);
  if (!driver.empty())
    write_file(folder / "driver.icd", driver + "\n");
  const protocol::OpenedDevice& opened = device.driver->devices()[device.index];
  Variables variables = {{"OCL_ICD_VENDORS", folder / ""},
                         {"OCL_ICD_FILENAMES", std::nullopt},
                         {"CLFORGE_PLATFORM_INDEX", std::to_string(opened.platform_index)},
                         {"CLFORGE_DEVICE_INDEX", std::to_string(opened.device_index)}};
  if (!environment.library.empty()) {
    std::error_code present;
    for (const char* usual : {"libOpenCL.so", "libOpenCL.so.1"})
      fs::create_symlink(environment.library, folder / usual, present);
    const auto own = environment.variables.find("LD_LIBRARY_PATH");
    const std::string rest = own == environment.variables.end()
                                 ? environment_variable("LD_LIBRARY_PATH")
                                 : own->second.value_or("");
    variables["LD_LIBRARY_PATH"] = folder.string() + (rest.empty() ? "" : ":") + rest;
  }
  return variables;
}

} // namespace

Variables run_variables(const Manifest& manifest, const Environment& environment,
                        const std::string& selector) {
  const bool has_own_library = !environment.library.empty();
  if (selector.empty() && !has_own_library && environment.drivers.empty() &&
      environment.target_drivers.empty() && !registered_drivers(environment).empty())
    return environment.variables;

  if (environment.target)
    return one_device(environment, selector).program_variables();

  // The built-in device needs no search, and takes the loader's place.
  std::optional<Device> device;
  if (has_own_library || selector.empty() || !names_builtin(selector))
    device = one_device(environment, selector);
  const bool is_builtin = !device || device->driver->is_builtin();
  Variables variables = is_builtin && !has_own_library
                            ? builtin_only_variables()
                            : isolating(*device, environment, manifest.folder() / "build/.drivers");
  variables.merge(Variables(environment.variables));
  if (is_builtin)
    variables.merge(builtin_defaults());
  return variables;
}

} // namespace clforge
