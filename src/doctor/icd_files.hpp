#pragma once

// Causes in the `.icd` files that the loader reads. It takes their bytes as they are, apart from
// one final newline, and says nothing when that names no library.

#include "doctor/inventory.hpp"

namespace clforge::doctor {

// The library that a file with these bytes was meant to name; empty if there is none.
std::string library_meant_by(std::string_view bytes);

// Whether the loader reads from its file what was meant.
bool is_read_as_meant(const Loader& loader, const Candidate& candidate);

void examine_icd_files(const Probe& probe, const Inventory& inventory, Report& report);

// Takes a registered driver out of the loader's sight.
Remedy unregister(const Probe& probe, const Candidate& candidate, std::string text);

} // namespace clforge::doctor
