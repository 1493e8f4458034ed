#pragma once

#include "testing/format/sections.hpp"
#include "testing/test_group.hpp"

namespace clforge::runner {

// A test of `kind: compile`, which needs no device. The environment's offline compiler builds it if
// there is one, and otherwise clforge's own does, for each `profile:` of the test.
Outcome run_compile_test(TestFile file, const std::vector<std::string>& project_options,
                         const Bench& bench);

} // namespace clforge::runner
