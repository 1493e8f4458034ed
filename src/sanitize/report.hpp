#pragma once

// The end of a run of `clforge sanitize`, for people and for programs.

#include "sanitize/collector.hpp"

namespace clforge::sanitize {

// A line for each site with its count, and the totals.
std::string summary_text(const Observations& seen, const ExitStatus& status);

std::string json_report(const Observations& seen, const ExitStatus& status);
std::string sarif_report(const Observations& seen);

// Why silence would prove nothing, if nothing was checked.
std::optional<Error> why_unchecked(const Observations& seen, const ExitStatus& status);

} // namespace clforge::sanitize
