#pragma once

#include "device/check_selection.hpp"
#include "sanitize/suppressions.hpp"
#include "target/journal_file.hpp"

#include <set>

namespace clforge::sanitize {

// What the device saw in all the processes of a run.
struct Observations {
  device::Checks checks;
  std::vector<Finding> findings;
  std::size_t suppressed = 0; // Sites.
  std::vector<std::string> unused_suppressions;
  std::set<std::string> kernels; // Those that were checked.
  std::map<std::string, std::string> milestones;
};

// Takes the device's reports, and shows each site's first finding on standard error as it comes.
class Collector {
public:
  Collector(const device::Checks& checks, Suppressions suppressions);

  // These make the built-in device check, and report here.
  Variables variables() const;

  // Call it often while the subject runs.
  void poll();

  Observations finish();

private:
  Observations seen_;
  Suppressions suppressions_;
  JournalFile journal_;
  FindingSet findings_;
  FindingSet suppressed_;
};

} // namespace clforge::sanitize
