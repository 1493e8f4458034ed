#pragma once

#include "doctor/loader.hpp"

namespace clforge::doctor {

// Tries each driver that the machine has, and puts each family of causes to the outcome. Unless
// some device works, the report then has an error.
void examine_drivers(const Probe& probe, const Loader& loader, Report& report);

} // namespace clforge::doctor
