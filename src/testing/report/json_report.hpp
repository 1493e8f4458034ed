#pragma once

#include "testing/selection.hpp"

namespace clforge::runner {

// These two formats are described in docs/testing.md.
std::string json_report(const Run& run);
std::string json_listing(const std::vector<ChosenGroup>& groups);

} // namespace clforge::runner
