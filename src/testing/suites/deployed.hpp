#pragma once

#include "support/toml_table.hpp"
#include "testing/test_group.hpp"

namespace clforge::runner {

// The tests of a prebuilt program that a project deploys, as a `[deploy.suites.NAME]` table
// describes it. The program is asked for their names in `environment`, which must use the
// deployment.
std::vector<TestGroup> deployed_tests(const TomlTable& table, const Environment& environment);

} // namespace clforge::runner
