#pragma once

// The texts that this process's programs were compiled from, for the excerpts of findings.

#include "support/finding.hpp"

namespace clforge::device::report {

// Fills in an empty `source_line`, if the line can be had.
void add_excerpt(Location& location);

} // namespace clforge::device::report
