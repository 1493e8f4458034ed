#pragma once

#include "testing/result.hpp"

namespace clforge::runner {

// JUnit XML, with a test suite for each environment and device. A crash or a timeout is an `error`,
// and an expected failure is `skipped`.
std::string junit_report(const Run& run);

// Makes the file's folder, and empties an earlier report so that it cannot stand for a run that
// breaks off. Throws now if the file could not be written at the end.
void start_junit_report(const fs::path& file);

} // namespace clforge::runner
