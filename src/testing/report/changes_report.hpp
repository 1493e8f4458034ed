#pragma once

#include "testing/report/changes.hpp"

namespace clforge::runner {

// For each pair of columns, its changes by kind. Those of one file that say the same are one entry.
std::string comparison_text(const Comparison& comparison);

// Described in docs/reports.md.
std::string comparison_json(const Comparison& comparison);

} // namespace clforge::runner
