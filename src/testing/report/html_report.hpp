#pragma once

#include "testing/result.hpp"

namespace clforge::runner {

// One page that needs no other file: the style and script of page/, and the run's JSON, from which
// the script draws it.
std::string html_report(const Run& run);

} // namespace clforge::runner
