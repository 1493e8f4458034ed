#pragma once

// Causes in a device that is listed: it cannot compile, fails to run a kernel, or computes wrongly.

#include "doctor/report.hpp"
#include "doctor/trial.hpp"

namespace clforge::doctor {

// Adds a step for each device of a trial with kernels. `last_resort` is for faults of no known
// cause.
void examine_devices(const Probe& probe, const Trial& trial, const Remedy& last_resort,
                     Report& report);

} // namespace clforge::doctor
