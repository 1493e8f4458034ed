#pragma once

#include "testing/format/kernel_test.hpp"
#include "testing/test_group.hpp"

namespace clforge::runner {

// Builds a kernel test's program on the bench's device, and runs the chosen launches. After a crash
// or a timeout it builds again in a new agent, so the next launch is unharmed. `project_options` go
// before the file's own.
void run_kernel_tests(const KernelTests& tests, const std::vector<std::string>& project_options,
                      const Bench& bench, const std::vector<std::size_t>& chosen,
                      const TestGroup::Report& report);

} // namespace clforge::runner
