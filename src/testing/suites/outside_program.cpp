#include "testing/suites/outside_program.hpp"

#include "base/text.hpp"
#include "testing/host/runner.hpp"

namespace clforge::runner {

RunResult run_outside_program(Command command, const Bench& bench, Seconds timeout) {
  // A program from the SDK would find the SDK's loader by its RUNPATH.
  const Driver& driver = *bench.device->driver;
  const ScratchFolder libraries;
  fs::create_symlink(driver.loader_file(), libraries.path() / "libOpenCL.so.1");
  const auto own = driver.variables().find("LD_LIBRARY_PATH");
  const std::string rest = own == driver.variables().end() ? environment_variable("LD_LIBRARY_PATH")
                                                           : own->second.value_or("");
  command.variables["LD_LIBRARY_PATH"] =
      libraries.path().string() + (rest.empty() ? "" : ":") + rest;
  return run_on_device(std::move(command), bench, timeout);
}

std::optional<Outcome> beyond_target(const Bench& bench) {
  if (!bench.environment.target)
    return std::nullopt;
  return {{Status::skip, "its program is on this machine; on a target, use `[deploy.suites]`"}};
}

std::vector<const DeviceProfile*> earlier_devices(const Bench& bench) {
  const auto& devices = bench.device->driver->devices();
  const protocol::OpenedDevice& own = devices[bench.device->index];
  std::vector<const DeviceProfile*> earlier;
  for (const protocol::OpenedDevice& other : devices)
    if (other.platform_index == own.platform_index && other.device_index < own.device_index)
      earlier.push_back(&other.profile);
  return earlier;
}

TestGroup sole_device_test(std::string name, std::string label,
                           std::function<Outcome(const Bench&)> test) {
  return {
      .name = std::move(name),
      .labels = {std::move(label)},
      .needs_device = true,
      .run = [test = std::move(test)](const Bench& bench, const auto&,
                                      const TestGroup::Report& report) { report(0, test(bench)); }};
}

} // namespace clforge::runner
