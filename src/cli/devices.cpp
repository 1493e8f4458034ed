#include "target/devices.hpp"
#include "base/text.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "deploy/project_targets.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace clforge::cli {
namespace {

struct Options {
  std::string environment = "host";
  std::string target;
  std::vector<std::string> devices;
  bool json = false;
};

std::string as_json(const DeviceSurvey& survey) {
  nlohmann::json devices = nlohmann::json::array();
  for (const Device& device : survey.devices) {
    nlohmann::json& entry = devices.emplace_back(device.profile());
    entry["driver"] = {{"name", device.driver->name()},
                       {"library", device.driver->library()},
                       {"loader", device.driver->loader_file()}};
  }
  nlohmann::json errors = nlohmann::json::array();
  for (const Error& failure : survey.failures)
    errors.push_back(failure.what());
  return json_text({{"format", 1}, {"devices", devices}, {"errors", errors}});
}

std::string as_table(const DeviceSurvey& survey) {
  std::vector<std::vector<std::string>> rows = {
      {"PLATFORM", "DEVICE", "TYPE", "OPENCL", "UNITS", "MEMORY", "DRIVER"}};
  for (const Device& device : survey.devices) {
    const DeviceProfile& profile = device.profile();
    rows.push_back(
        {profile.platform(), device.label, profile.type(), version_text(profile.api_version()),
         std::to_string(profile.number("CL_DEVICE_MAX_COMPUTE_UNITS")),
         size_text(profile.number("CL_DEVICE_GLOBAL_MEM_SIZE")),
         fmt::format("{} {}", device.driver->name(), profile.text("CL_DRIVER_VERSION"))});
  }
  return survey.devices.empty() ? "" : table_text(rows);
}

Exit run(const Options& options) {
  const Environment environment =
      environment_on(Manifest::find(), options.environment, options.target);
  const DeviceSurvey survey = options.devices.empty()
                                  ? survey_with_builtin(environment)
                                  : DeviceSurvey{select_devices(environment, options.devices)};
  print(options.json ? as_json(survey) : as_table(survey));
  warn_of_empty_drivers(survey);
  if (options.devices.empty())
    warn_of_gpu_without_driver(environment, survey);
  for (const Error& failure : survey.failures)
    print_error(failure.what());
  if (survey.devices.empty() && survey.failures.empty())
    throw no_device_error(survey);
  return survey.failures.empty() ? Exit::ok : Exit::could_not_run;
}

} // namespace

void add_devices(Subcommand root) {
  Subcommand command = root.add("devices", "List the OpenCL platforms and devices");
  Options& options = command.on_run(run);
  add_environment_option(command, options.environment);
  add_target_option(command, options.target);
  add_device_option(command, options.devices, "default: all");
  add_json_flag(command, options.json);
  command.footer("The JSON has each device's whole profile, and serves for `--profile`.");
}

} // namespace clforge::cli
