#include "target/devices.hpp"

#include "base/text.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"
#include "target/builtin.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace clforge {
namespace {

Error load_failure(const std::optional<Registration>& registration, const Error& error) {
  if (!registration || contains(error.message(), "OpenCL library"))
    return error;
  if (registration->is_builtin)
    return Error("the built-in device fails to load").because(error.what());
  const std::string where =
      registration->file.empty() ? registration->named_library : registration->file.string();
  return Error(fmt::format("the driver `{}` fails to load", where))
      .because(error.what())
      .hint("repair or unregister it, or name another driver's `.icd` file in `--device`");
}

// A machine with no driver need not have a loader either.
bool lacks_loader(const Error& error) {
  return contains(error.what(), "libOpenCL.so.1: cannot open shared object file") ||
         contains(error.what(), "library \"libOpenCL.so.1\" not found");
}

DeviceSurvey survey(const Environment& environment, const std::vector<Registration>& registered,
                    Seconds start_limit, bool adds_builtin = false) {
  // A library that is no loader has its devices without any registration.
  std::vector<std::optional<Registration>> wanted(registered.begin(), registered.end());
  if (wanted.empty())
    wanted.emplace_back();
  if (adds_builtin)
    wanted.emplace_back(builtin_registration());
  std::vector<std::shared_ptr<Driver>> drivers(wanted.size());
  std::vector<std::optional<Error>> failures(wanted.size());
  parallel_for(wanted.size(), wanted.size(), [&](std::size_t i, unsigned) {
    try {
      drivers[i] = std::make_shared<Driver>(environment, wanted[i], start_limit);
    } catch (const ConnectionLost&) {
      throw;
    } catch (const Error& error) {
      if (wanted[i] || !lacks_loader(error))
        failures[i] = load_failure(wanted[i], error);
    }
  });

  DeviceSurvey result = {.target = environment.is_remote() ? environment.target->name() : ""};
  std::set<std::string> seen;
  std::map<std::string, unsigned> names;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (!failures[i] && !drivers[i])
      continue;
    if (!seen.insert(failures[i] ? failures[i]->what() : drivers[i]->library()).second)
      continue;
    if (failures[i]) {
      result.failures.push_back(*failures[i]);
      continue;
    }
    if (wanted[i] && drivers[i]->devices().empty())
      result.empty_drivers.push_back(drivers[i]->name());
    for (std::size_t index = 0; index < drivers[i]->devices().size(); ++index) {
      const std::string name = drivers[i]->devices()[index].profile.name();
      const unsigned count = ++names[name];
      result.devices.push_back(
          {drivers[i], index, count == 1 ? name : fmt::format("{} #{}", name, count)});
    }
  }
  return result;
}

Error absent(std::string message, const DeviceSurvey& found) {
  std::vector<std::string> known;
  known.reserve(found.devices.size() + found.empty_drivers.size());
  for (const Device& device : found.devices)
    known.push_back(
        fmt::format("`{}` ({}, {})", device.label, device.profile().type(), device.driver->name()));
  for (const std::string& driver : found.empty_drivers)
    known.push_back(fmt::format("no device of `{}`", driver));
  if (!found.target.empty())
    message += " on " + in_quotes(found.target);
  return Error(std::move(message))
      .because(known.empty() ? "no driver is registered" : "there is " + join(known, ", "))
      .hint(found.devices.empty()
                ? "install a driver (Debian has pocl-opencl-icd for any CPU), or point "
                  "OCL_ICD_VENDORS at a folder with its `.icd` file; `--device builtin` needs none"
                : "see `clforge devices`; if one is missing there, `clforge doctor` says why");
}

void require_all_loaded(const DeviceSurvey& found) {
  if (found.failures.empty())
    return;
  std::for_each(found.failures.begin(), found.failures.end() - 1,
                [](const Error& failure) { print_error(failure.what()); });
  throw Error(found.failures.back());
}

// For a machine with no driver. With a GPU in it that is a fault, and tests that passed on another
// device would hide it.
std::vector<Device> fall_back_to_builtin(const Environment& environment, Seconds start_limit) {
  if (const auto gpu = find_gpu())
    throw Error("there is no OpenCL device")
        .because(fmt::format("this machine has a GPU (`{}`), but no driver is registered",
                             gpu->native()))
        .hint("install its OpenCL driver, or ask for `--device builtin`");
  DeviceSurvey found = survey(environment, {builtin_registration()}, start_limit);
  require_all_loaded(found);
  print_to_stderr("note: this machine has no OpenCL driver and no GPU, so clforge uses its "
                  "built-in device\n");
  return std::move(found.devices);
}

} // namespace

Variables Device::program_variables() const {
  Variables variables = driver->variables();
  variables["CLFORGE_PLATFORM_INDEX"] = std::to_string(driver->devices()[index].platform_index);
  variables["CLFORGE_DEVICE_INDEX"] = std::to_string(driver->devices()[index].device_index);
  return variables;
}

bool Device::matches(std::string_view selector) const {
  return DeviceNames{label, profile().platform(), profile().type(), driver->name()}.matches(
      selector);
}

DeviceSurvey survey_devices(const Environment& environment, Seconds start_limit) {
  return survey(environment, registered_drivers(environment), start_limit);
}

DeviceSurvey survey_with_builtin(const Environment& environment) {
  // Only a loader can load it, and an environment's own library may be none.
  return survey(environment, registered_drivers(environment), default_start_limit,
                environment.drivers.empty() && environment.library.empty() && !environment.target);
}

void warn_of_empty_drivers(const DeviceSurvey& survey) {
  for (const std::string& driver : survey.empty_drivers)
    print_warning(fmt::format("the driver `{}` lists no device", driver));
}

void warn_of_gpu_without_driver(const Environment& environment, const DeviceSurvey& survey) {
  if (!environment.drivers.empty() || survey.devices.size() != 1 ||
      !survey.devices[0].driver->is_builtin())
    return;
  if (const auto gpu = environment.target ? std::nullopt : find_gpu())
    print_warning(
        fmt::format("this machine has a GPU (`{}`), but no driver offers it", gpu->native()));
}

Error no_device_error(const DeviceSurvey& survey) {
  return absent("there is no OpenCL device", survey);
}

std::vector<Device> select_devices(const Environment& environment,
                                   const std::vector<std::string>& selectors, Seconds start_limit) {
  std::vector<Registration> registered = registered_drivers(environment);
  const bool asks_for_builtin = std::any_of(selectors.begin(), selectors.end(), names_builtin);
  std::set<std::string> driver_selectors;
  std::vector<Registration> named;
  for (const Registration& driver : registered) {
    bool is_named = false;
    for (const std::string& selector : selectors)
      if (!driver.is_builtin && !names_builtin(selector) && names_driver(selector, driver.name)) {
        driver_selectors.insert(selector);
        is_named = true;
      }
    if (is_named)
      named.push_back(driver);
  }
  const bool only_drivers =
      !selectors.empty() && std::all_of(selectors.begin(), selectors.end(), [&](const auto& text) {
        return driver_selectors.contains(text) || names_builtin(text);
      });

  if (asks_for_builtin)
    named.push_back(builtin_registration());
  DeviceSurvey found = only_drivers
                           ? survey(environment, named, start_limit)
                           : survey(environment, registered, start_limit, asks_for_builtin);
  require_all_loaded(found);
  if (selectors.empty() && registered.empty() && environment.drivers.empty() &&
      !environment.target && found.devices.empty())
    return fall_back_to_builtin(environment, start_limit);

  const auto selects = [&](const std::string& selector, const Device& device) {
    return driver_selectors.contains(selector) && !device.driver->is_builtin()
               ? names_driver(selector, device.driver->name())
               : device.matches(selector);
  };
  for (const std::string& selector : selectors)
    if (std::none_of(found.devices.begin(), found.devices.end(),
                     [&](const Device& device) { return selects(selector, device); }))
      throw absent(fmt::format("no device matches `{}`", selector), found);
  if (found.devices.empty())
    throw no_device_error(found);

  if (selectors.empty())
    warn_of_empty_drivers(found);
  else
    std::erase_if(found.devices, [&](const Device& device) {
      return std::none_of(selectors.begin(), selectors.end(),
                          [&](const std::string& selector) { return selects(selector, device); });
    });
  return std::move(found.devices);
}

} // namespace clforge
