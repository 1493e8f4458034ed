#pragma once

#include "testing/suites/suites.hpp"

// Each suite's groups, named from inside the suite. `suite_tests` gives them their id and kind.
namespace clforge::runner {

std::vector<TestGroup> header_tests(const SuiteSettings& settings);
std::vector<TestGroup> link_tests(const SuiteSettings& settings);
std::vector<TestGroup> runtime_tests(const SuiteSettings& settings);
std::vector<TestGroup> piglit_tests(const SuiteSettings& settings);
std::vector<TestGroup> cts_tests(const SuiteSettings& settings);

// A skip, if a test is about a later OpenCL than the environment is.
std::optional<Outcome> beyond_environment(int api, const Environment& environment);

// A limit that suits a kernel may be too short for a compiler.
Seconds compiler_limit(const Bench& bench);

} // namespace clforge::runner
