#include "sanitize/collector.hpp"

#include "device/settings.hpp"
#include "support/terminal.hpp"

namespace clforge::sanitize {

using device::report::JournalEntry;
using device::report::Milestone;

Collector::Collector(const device::Checks& checks, Suppressions suppressions)
    : seen_{checks}, suppressions_(std::move(suppressions)) {}

Variables Collector::variables() const {
  Variables variables = {{device::checks_variable, seen_.checks.text()}};
  journal_.name_in(variables);
  return variables;
}

void Collector::poll() {
  journal_.read([&](const JournalEntry& entry) {
    if (const auto* milestone = std::get_if<Milestone>(&entry)) {
      seen_.milestones.emplace(milestone->what, milestone->subject);
      if (milestone->what == Milestone::kernel_checked)
        seen_.kernels.insert(milestone->subject);
    } else if (const auto& finding = std::get<Finding>(entry); suppressions_.covers(finding)) {
      suppressed_.add(finding);
    } else if (findings_.add(finding)) {
      print_to_stderr(finding_text(finding, uses_colour(stderr)));
    }
  });
}

Observations Collector::finish() {
  poll();
  seen_.findings = findings_.sorted();
  seen_.suppressed = suppressed_.sorted().size();
  seen_.unused_suppressions = suppressions_.unused();
  return seen_;
}

} // namespace clforge::sanitize
