#pragma once

#include "device/check_selection.hpp"
#include "support/finding.hpp"
#include "testing/format/sections.hpp"
#include "testing/result.hpp"

namespace clforge::runner {

// The kinds of finding that the built-in device makes.
std::vector<std::string> finding_kinds();

// The `// expect: KIND, KIND` comments of a test's sources. Each asks for a finding of that kind on
// its line, from at least one of the file's launches.
class ExpectedFindings {
public:
  // `first_line` is the number of the text's first line. Throws for a misspelt kind.
  void read(std::string_view text, const std::string& file, unsigned first_line = 1);

  bool empty() const { return expected_.empty(); }

  // Why the test cannot be judged with these checks, if it cannot.
  std::optional<std::string> unmet_by(const device::Checks& checks) const;

  // Fails `outcome` for each finding that no comment expects, and notes the others as seen.
  void judge(const std::vector<Finding>& findings, Outcome& outcome);

  // Fails `outcome`, if it is a pass, for each comment whose finding `judge` has not seen.
  void judge_missing(Outcome& outcome) const;

private:
  struct Expected {
    Place place;
    std::string kind;
    bool was_seen = false;
  };

  bool expects(const Location& location, const std::string& kind);

  std::vector<Expected> expected_;
};

} // namespace clforge::runner
