#pragma once

// Causes in a driver's library: it is gone, of the wrong architecture, lacks a dependency, is no
// driver, or crashes or hangs as it loads.

#include "doctor/inventory.hpp"

namespace clforge::doctor {

// The dynamic linker's own words within an agent's refusal.
std::string linker_message(std::string_view refusal);

// Whether its trial shows a library that is sound, whatever devices it has.
bool has_loaded(const Trial& trial);

// For a candidate that has not.
Problem library_problem(const Probe& probe, const Inventory& inventory, const Candidate& candidate);

} // namespace clforge::doctor
