#pragma once

// Causes by which the loader never learns of a driver: there is none, it has no `.icd` file, or the
// file is misnamed, under another prefix, or hidden by a variable.

#include "doctor/inventory.hpp"

namespace clforge::doctor {

void examine_unseen_drivers(const Probe& probe, const Inventory& inventory, Report& report);

} // namespace clforge::doctor
