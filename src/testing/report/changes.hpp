#pragma once

#include "testing/result.hpp"

namespace clforge::runner {

// How a test's result differs between two runs. docs/reports.md has the table.
enum class ChangeKind { broken, new_failure, lost, fixed, other };

struct Change {
  ChangeKind kind;
  // Into the runs. One is null if its run lacks the test.
  const Result* before;
  const Result* after;
};

// A column is the results of one device, or of none, in one environment at one target.
struct ColumnChanges {
  // The columns' names. One is empty if the other has no partner.
  std::string before;
  std::string after;
  std::vector<Change> changes; // In the order of their names.
  std::size_t unchanged = 0;
};

struct Comparison {
  std::vector<ColumnChanges> columns;
  bool ignores_lost = false;

  bool is_regression(ChangeKind kind) const;
  std::size_t regressions() const;
};

// A run, or with a `choice` only the columns that it names, as a device SELECTOR or by text.
struct ComparedRun {
  const Run& run;
  std::string choice;
};

// Pairs the columns: those of one name, then those that differ only in the device or only in the
// site, then the last two. Throws if that would be a guess, or if no test ran in both.
std::vector<ColumnChanges> changes_between(const ComparedRun& before, const ComparedRun& after);

} // namespace clforge::runner
