#include "doctor/doctor.hpp"

#include "base/text.hpp"
#include "doctor/android.hpp"
#include "doctor/devices.hpp"
#include "doctor/drivers.hpp"
#include "doctor/program.hpp"
#include "doctor/toolchain.hpp"
#include "target/builtin.hpp"
#include "target/driver.hpp"

#include <future>

namespace clforge::doctor {
namespace {

// It needs no loader, and does not count as a driver that works.
Report examine_builtin(const Probe& probe) {
  Report report;
  const Remedy remedy = {"unset the CLFORGE_DEVICE_ variables, or install clforge again"};
  Trial trial;
  try {
    trial = try_kernels(probe, {builtin_registration().named_library});
  } catch (const Error& error) {
    trial.output = error.cause().empty() ? error.message() : error.cause();
  }
  examine_devices(probe, trial, remedy, report);
  if (trial.devices.empty())
    report.problems.push_back({"device",
                               "no-builtin-device",
                               Severity::warning,
                               "clforge's built-in device does not load",
                               trial.fault ? trial.fault->text : trial.output,
                               {remedy}});
  return report;
}

void examine_android(const Probe& probe, Report& report) {
  if (const auto library = find_android_library(probe, report)) {
    if (const auto loader = examine_loader(probe, *library, report))
      examine_drivers(probe, *loader, report);
    examine_app_access(probe, *library, report);
  }
}

void examine_linux(const Probe& probe, const std::string& library, bool is_chosen, Report& report) {
  // A target needs no compiler, and the built-in device is part of this machine's installation.
  const bool is_here = !probe.environment().is_remote();
  std::future<Report> builtin;
  if (is_here && probe.named_drivers().empty() && probe.environment().emulator.empty())
    builtin = std::async(std::launch::async, [&] { return examine_builtin(probe); });
  const auto loader = examine_loader(probe, library, report);
  std::vector<std::future<Report>> others;
  if (loader && !is_chosen)
    others.push_back(
        std::async(std::launch::async, [&] { return examine_shadowing(probe, *loader); }));
  if (builtin.valid())
    others.push_back(std::move(builtin));
  if (is_here)
    others.push_back(
        std::async(std::launch::async, [&] { return examine_toolchain(probe, loader); }));

  examine_drivers(probe, loader.value_or(Loader::usual()), report);
  if (loader && !is_chosen && !is_here && !probe.find_library("libOpenCL.so"))
    report.problems.push_back(no_link_library(probe, *loader, Severity::note));
  for (std::future<Report>& other : others)
    report.append(other.get());
}

} // namespace

Report examine(const Environment& environment, const Request& request) {
  const Probe probe(environment, request.limit);
  Report report;
  if (!request.program.empty())
    examine_linux(probe, examine_program(probe, request.program, report), false, report);
  else if (const std::string named = running_library(environment); !named.empty())
    examine_linux(probe, named, true, report);
  else if (is_android(probe))
    examine_android(probe, report);
  else
    examine_linux(probe, loader_name, false, report);
  return report;
}

} // namespace clforge::doctor
