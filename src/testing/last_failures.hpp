#pragma once

#include "testing/result.hpp"

namespace clforge::runner {

// The tests that failed when they last ran from a folder, for `--rerun-failed`. It only chooses
// tests; no verdict is ever taken from it.
class LastFailures {
public:
  explicit LastFailures(const fs::path& folder);

  std::set<std::string> ids() const;
  // Their files, where those still exist.
  std::vector<fs::path> files() const;

  // Adds the run's failures, and drops a failure only if the same test has now run without one in
  // the same environment on the same device. If that cannot be saved, it warns.
  void update(const Run& run);

private:
  fs::path file_;
  std::set<std::array<std::string, 4>> failures_; // Id, group id, environment and device.
};

} // namespace clforge::runner
