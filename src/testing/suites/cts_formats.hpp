#pragma once

#include "support/run.hpp"
#include "testing/result.hpp"

// What the Khronos CTS writes, as its run_conformance.py and test_common/harness/testHarness.cpp
// define it.
namespace clforge::runner::cts {

// A line of a CSV list: `[CL_DEVICE_TYPE_*,] TITLE, PROGRAM ARGUMENT...`.
struct Row {
  std::string device_type; // "cpu", "gpu" or "accelerator"; empty for any device.
  std::string title;       // No two rows have the same.
  std::string program;     // From the list's folder.
  std::vector<std::string> arguments;
};

// Throws, with `name` and the line, for a line that is no such row.
std::vector<Row> parse_list(std::string_view text, std::string_view name);

// The sub-tests that a program's help lists. Empty if it describes them instead, or has none.
std::vector<std::string> listed_sub_tests(std::string_view help);

// A row's arguments, parted into the sub-tests that they select and the options for each of those.
struct Plan {
  std::vector<std::string> sub_tests; // Empty if the row must run as a whole.
  std::vector<std::string> options;
};
Plan plan_row(const std::vector<std::string>& arguments, const std::vector<std::string>& listed);

// The verdict on a program that has exited, by the JSON file that it was to write, its output and
// its status; any one of them may be alone in showing a failure. `sub_test` is empty for a whole
// row.
Outcome judge(const RunResult& result, const fs::path& results_file, const std::string& sub_test);

} // namespace clforge::runner::cts
