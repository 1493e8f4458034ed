#pragma once

#include "support/terminal.hpp"
#include "testing/schedule.hpp"

namespace clforge::runner {

// Shows a run as it goes: a line for each group, with the reason for all that did not pass, above a
// line of progress.
class TextReport final : public RunListener {
public:
  enum class Detail { none, failures, all };

  TextReport(Detail detail, bool names_environments)
      : detail_(detail), names_environments_(names_environments) {}

  void run_started(std::size_t result_count) override;
  void group_started(const std::string& name) override;
  void test_ended(const Result& result) override;
  void group_ended(std::span<const Result> results) override;

private:
  void show_progress();

  Detail detail_;
  bool names_environments_;
  ProgressLine progress_;
  std::size_t total_ = 0;
  Tally tally_;
  std::vector<std::string> running_;
};

// The files that were used, the device-by-kind table and the totals.
std::string summary_text(const Run& run);

} // namespace clforge::runner
