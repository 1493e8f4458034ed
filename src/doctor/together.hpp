#pragma once

// Causes that show only when all drivers are in one process, as they are in a program: two of them
// clash, or the first platform is an empty one.

#include "doctor/inventory.hpp"

namespace clforge::doctor {

// Compares what a program gets with what the registered drivers did alone.
void examine_together(const Probe& probe, const Inventory& inventory, Report& report);

} // namespace clforge::doctor
