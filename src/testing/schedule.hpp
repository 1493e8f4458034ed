#pragma once

#include "testing/expected_failures.hpp"
#include "testing/selection.hpp"

#include <span>
#include <stop_token>

namespace clforge::runner {

struct RunSettings {
  // Gives a target's environments once Slurm has started its job, and throws if stopped before.
  using QueuedTarget = std::function<std::vector<Environment>(const std::stop_token&)>;

  std::vector<Environment> environments; // One for each target that it runs on.
  bool shares_work = false;              // Each group runs on only one of an environment's targets.
  std::vector<QueuedTarget> queued;      // These join shared work if they start in time.
  std::vector<std::string> device_selectors;
  unsigned jobs = 0; // On each target; 0 for one a core.
  Seconds timeout{60};
  bool use_cache = true;
  fs::path precompiled;
  ExpectedFailures expected_failures;
};

// Hears of a run as it goes. One call at a time, from any thread.
class RunListener {
public:
  RunListener() = default;
  RunListener(const RunListener&) = delete;
  RunListener& operator=(const RunListener&) = delete;
  virtual ~RunListener() = default;

  virtual void run_started(std::size_t result_count) = 0;
  virtual void group_started(const std::string& name) = 0;
  virtual void test_ended(const Result& result) = 0;
  // The results of one group on one device.
  virtual void group_ended(std::span<const Result> results) = 0;
};

// Runs each group in each environment, on each of its devices if the group needs one. Drivers are
// loaded first, so that one that fails, or a device that is absent, throws before any test runs.
Run run_tests(const std::vector<ChosenGroup>& groups, const RunSettings& settings,
              RunListener& listener);

} // namespace clforge::runner
