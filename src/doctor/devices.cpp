#include "doctor/devices.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"

#include <fmt/core.h>

namespace clforge::doctor {
namespace {

Problem problem_of(const Probe& probe, const TriedDevice& device) {
  const std::string name = in_quotes(device.profile.name());
  Problem problem = {.link = "device", .detail = device.fault->text};
  if (!device.has_built) {
    problem.cause = "cannot-compile";
    problem.message = name + " cannot compile a kernel";
  } else if (device.fault->kind == Fault::Kind::wrong_result) {
    problem.cause = "wrong-result";
    problem.message = name + " computes wrong results";
  } else {
    problem.cause = "cannot-run";
    problem.message = name + " cannot run a kernel";
  }
  if (device.profile.platform() == "Portable Computing Language" && !probe.find_program("ld"))
    problem.remedies.push_back({"PoCL links each kernel with `ld`; put it on PATH, or install it",
                                install_command(probe, {"binutils", "binutils", "binutils"})});
  return problem;
}

// The embedded profile allows that.
Problem no_compiler(const TriedDevice& device) {
  return {"device",
          "cannot-compile",
          error_if(device.profile.text("CL_DEVICE_PROFILE") != "EMBEDDED_PROFILE"),
          in_quotes(device.profile.name()) + " has no compiler, so no kernel was tried on it",
          "CL_DEVICE_COMPILER_AVAILABLE is false",
          {{"install the driver's compiler, or give it programs from `clforge compile`"}}};
}

} // namespace

void examine_devices(const Probe& probe, const Trial& trial, const Remedy& last_resort,
                     Report& report) {
  for (const TriedDevice& device : trial.devices) {
    Step& step = report.steps.emplace_back(
        Step{Step::Status::ok, "device", device.profile.name(), "built and ran a kernel"});
    if (device.fault) {
      step = {Step::Status::broken, "device", step.subject};
      report.problems.emplace_back(problem_of(probe, device)).remedies.push_back(last_resort);
    } else if (!device.has_built) {
      step = {Step::Status::idle, "device", step.subject, "has no compiler"};
      report.problems.push_back(no_compiler(device));
    }
  }
}

} // namespace clforge::doctor
