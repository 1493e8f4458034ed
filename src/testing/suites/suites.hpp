#pragma once

#include "support/toml_table.hpp"
#include "testing/test_group.hpp"

// The ready-made tests of `clforge test --suite`, which docs/suites.md describes.
namespace clforge::runner {

struct SuiteSettings {
  std::vector<Environment> environments;
  // The prefix of an SDK component, if it is installed.
  std::function<std::optional<fs::path>(std::string_view component)> find_component;
  std::string cts_list;           // A list's short name or its file; empty for `quick`.
  bool resume = false;            // Whether the CTS takes verdicts from earlier runs.
  std::optional<Seconds> timeout; // Only if the user gave one.
  TomlTable deployed;             // The manifest's `[deploy.suites]`.
};

std::vector<std::string> suite_names();

// The tests of these suites, named `SUITE/...` wherever clforge is installed. Throws for an unknown
// name, and for a suite whose programs are not installed.
std::vector<TestGroup> suite_tests(const std::vector<std::string>& names,
                                   const SuiteSettings& settings);

// The suites to which any of these tests belongs.
std::vector<std::string> suites_holding(const std::set<std::string>& test_ids,
                                        const TomlTable& deployed);

// Lines that must go with the results of these suites. Empty if there are none.
std::string suite_notice(const std::vector<std::string>& names);

// The faults that released drivers are known to have, for `ExpectedFailures`.
fs::path known_faults_file();

} // namespace clforge::runner
