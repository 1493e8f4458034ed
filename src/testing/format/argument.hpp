#pragma once

#include "testing/launch.hpp"

namespace clforge::runner {

// An `arg_in` or `arg_out` entry. `position` counts the test's entries of that kind, and seeds
// random data that has no seed of its own.
LaunchArgument parse_argument(const Entry& entry, const fs::path& test_file, std::size_t position);

} // namespace clforge::runner
