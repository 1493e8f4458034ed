#include "testing/schedule.hpp"

#include "support/parallel.hpp"
#include "testing/host/builder.hpp"

#include <algorithm>
#include <list>

namespace clforge::runner {
namespace {

struct Site {
  Site(const Environment& environment, std::vector<Device> devices)
      : environment(environment), devices(std::move(devices)), host(environment) {}

  const Environment& environment;
  std::vector<Device> devices;
  HostBuilder host;
};

// One group on one device. Its results have fixed places in the run's.
struct Job {
  const ChosenGroup* chosen;
  Site* site;
  const Device* device;
  std::size_t first_result;
};

class Scheduler {
public:
  Scheduler(const RunSettings& settings, RunListener& listener)
      : settings_(settings), listener_(listener) {}

  Run run(const std::vector<ChosenGroup>& groups) && {
    const auto start = Clock::now();
    const bool needs_devices =
        !settings_.device_selectors.empty() ||
        std::any_of(groups.begin(), groups.end(),
                    [](const ChosenGroup& chosen) { return chosen.group->needs_device; });
    // A short limit for tests must not make a slow driver look broken.
    const Seconds start_limit = std::max(settings_.timeout, Seconds(10));
    for (const Environment& environment : settings_.environments) {
      Site& site = sites_.emplace_back(
          environment, needs_devices
                           ? select_devices(environment, settings_.device_selectors, start_limit)
                           : std::vector<Device>());
      add_jobs(groups, site, nullptr);
      for (const Device& device : site.devices)
        add_jobs(groups, site, &device);
    }

    run_.results.resize(result_count_);
    listener_.run_started(result_count_);
    parallel_for(jobs_.size(), settings_.jobs,
                 [&](std::size_t index, unsigned) { perform(jobs_[index]); });

    for (const Site& site : sites_) {
      EnvironmentUse& use = run_.environments.emplace_back(site.host.use());
      for (const Device& device : site.devices)
        use.libraries.insert(device.driver->loader_file());
    }
    run_.seconds = Seconds(Clock::now() - start).count();
    return std::move(run_);
  }

private:
  // A device's jobs stay together, so that few agents are busy being started.
  void add_jobs(const std::vector<ChosenGroup>& groups, Site& site, const Device* device) {
    const auto first = static_cast<std::ptrdiff_t>(jobs_.size());
    for (const ChosenGroup& chosen : groups)
      if (chosen.group->needs_device == (device != nullptr)) {
        jobs_.push_back({&chosen, &site, device, result_count_});
        result_count_ += chosen.tests.size();
      }
    if (settings_.jobs > 1)
      std::sort(jobs_.begin() + first, jobs_.end(), [](const Job& a, const Job& b) {
        return std::pair(b.chosen->group->weight, a.first_result) <
               std::pair(a.chosen->group->weight, b.first_result);
      });
  }

  void perform(const Job& job) {
    const TestGroup& group = *job.chosen->group;
    const std::vector<std::size_t>& tests = job.chosen->tests;
    const std::span<Result> results(run_.results.data() + job.first_result, tests.size());
    tell([&] { listener_.group_started(group.name); });

    auto since = Clock::now();
    const TestGroup::Report report = [&](std::size_t test, Outcome outcome) {
      Result& result = results[std::lower_bound(tests.begin(), tests.end(), test) - tests.begin()];
      const auto now = Clock::now();
      result = {std::move(outcome),
                group.name_of(test),
                group.id_of(test),
                group.id,
                group.name,
                group.kind,
                job.site->environment.name,
                job.device ? job.device->label : "",
                Seconds(now - std::exchange(since, now)).count()};
      settings_.expected_failures.apply(result, job.device);
      tell([&] { listener_.test_ended(result); });
    };

    std::string failure = "the test gave no result";
    try {
      group.run({job.site->environment, job.device, job.site->host, settings_.timeout,
                 settings_.use_cache},
                tests, report);
    } catch (const CannotRun&) {
      throw;
    } catch (const std::exception& error) {
      failure = error.what();
    }
    for (std::size_t i = 0; i < tests.size(); ++i)
      if (results[i].name.empty())
        report(tests[i], {Status::fail, failure, "", true});
    tell([&] { listener_.group_ended(results); });
  }

  void tell(const std::function<void()>& call) {
    const std::lock_guard lock(listener_mutex_);
    call();
  }

  const RunSettings& settings_;
  RunListener& listener_;
  std::mutex listener_mutex_;
  std::list<Site> sites_;
  std::vector<Job> jobs_;
  std::size_t result_count_ = 0;
  Run run_;
};

} // namespace

Run run_tests(const std::vector<ChosenGroup>& groups, const RunSettings& settings,
              RunListener& listener) {
  return Scheduler(settings, listener).run(groups);
}

} // namespace clforge::runner
