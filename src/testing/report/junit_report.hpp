#pragma once

#include "testing/result.hpp"

namespace clforge::runner {

// JUnit XML, with a test suite for each environment and device. A crash or a timeout is an `error`,
// and an expected failure is `skipped`.
std::string junit_report(const Run& run);

} // namespace clforge::runner
