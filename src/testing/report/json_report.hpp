#pragma once

#include "testing/selection.hpp"

namespace clforge::runner {

// These two formats are described in docs/testing.md.
std::string json_report(const Run& run);
std::string json_listing(const std::vector<ChosenGroup>& groups);

// The run that a file of `json_report` holds. Ids are not saved, so they are empty.
Run read_json_report(const fs::path& file);

} // namespace clforge::runner
