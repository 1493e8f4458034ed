#include "sdk/trial.hpp"

#include "sdk/report.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"
#include "target/devices.hpp"

#include <fmt/core.h>

#include <atomic>

namespace clforge::sdk {
namespace {

void run_on(const Device& device, Seconds limit) {
  const std::string input = "abcd";
  std::string output;
  const auto agent = device.driver->take_agent();
  agent->build({.device = device.index,
                .sources = {{"kernel void next(global uchar* v) { v[get_global_id(0)]++; }"}},
                .use_cache = false},
               limit);
  agent->launch(
      {.kernel = "next",
       .global_size = {input.size()},
       .arguments = {{.kind = protocol::Argument::Kind::buffer,
                      .size = input.size(),
                      .is_output = true}}},
      limit, [&](std::size_t, std::uint64_t) { return std::string_view(input); },
      [&](std::size_t, std::uint64_t, std::string_view piece) { output += piece; });
  if (output != "bcde")
    throw Error("its result is wrong");
}

} // namespace

bool try_kernel(const Generation& generation) {
  Environment environment{.name = "sdk", .library = generation.folder / "lib/libOpenCL.so"};
  if (!is_file(environment.library))
    return true;
  if (const fs::path vendors = generation.folder / "etc/OpenCL/vendors"; is_folder(vendors))
    environment.drivers = {vendors};

  const DeviceSurvey survey = survey_devices(environment);
  for (const Error& failure : survey.failures)
    print_warning(failure.what());
  if (survey.devices.empty())
    print_warning("the SDK is installed, but there is no device to run a kernel on\n"
                  "  hint: `clforge sdk install pocl` builds a driver for the CPU");

  std::atomic<bool> passed = !survey.devices.empty() || survey.failures.empty();
  parallel_for(survey.devices.size(), available_cores(), [&](std::size_t i, unsigned) {
    const Device& device = survey.devices[i];
    try {
      run_on(device, Seconds(120));
      report("Ran", "a kernel through the SDK's loader on " + device.label);
    } catch (const Error& error) {
      print_error(fmt::format("the SDK is installed, but a kernel fails on {}: {}", device.label,
                              error.what()));
      passed = false;
    }
  });
  return passed;
}

void rehearse_kernel() {
  try {
    for (const Device& device : survey_devices({}, Seconds(10)).devices)
      run_on(device, Seconds(10));
  } catch (const Error&) { // NOLINT(bugprone-empty-catch): the trial itself reports it.
  }
}

} // namespace clforge::sdk
