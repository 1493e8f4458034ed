#pragma once

// Android has no loader as a rule. Its causes: no vendor's library is there, or apps may not load
// it.

#include "doctor/probe.hpp"
#include "doctor/report.hpp"

namespace clforge::doctor {

bool is_android(const Probe& probe);

// The vendor's library that programs should load. If there is none, this says so.
std::optional<fs::path> find_android_library(const Probe& probe, Report& report);

// A shell may load any library, so a pass there does not show that an app can.
void examine_app_access(const Probe& probe, const fs::path& library, Report& report);

} // namespace clforge::doctor
