#pragma once

// Causes by which a sound driver lists no device: Rusticl is not enabled, or PoCL has no cache.

#include "doctor/hardware.hpp"

namespace clforge::doctor {

// Tries the setting that may wake it, and gives a problem only if that brings a device.
std::optional<Problem> examine_idle_driver(const Probe& probe, const Inventory& inventory,
                                           const Candidate& candidate,
                                           const std::vector<Gpu>& unserved);

} // namespace clforge::doctor
