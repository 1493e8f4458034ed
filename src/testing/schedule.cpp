#include "testing/schedule.hpp"

#include "support/parallel.hpp"
#include "target/target.hpp"
#include "testing/host/builder.hpp"

#include <algorithm>
#include <atomic>
#include <list>

namespace clforge::runner {
namespace {

struct Site {
  Site(Environment given, std::vector<Device> devices)
      : environment(std::move(given)), devices(std::move(devices)), host(environment) {}

  Environment environment;
  std::vector<Device> devices;
  HostBuilder host;
};

// Groups that workers take one by one. Results keep the groups' order, whoever ran them and when.
class Queue {
public:
  struct Job {
    const ChosenGroup* chosen;
    std::vector<Result> results;
  };

  Queue(const std::vector<ChosenGroup>& groups, bool needs_device, bool heaviest_first) {
    for (const ChosenGroup& chosen : groups)
      if (chosen.group->needs_device == needs_device) {
        order_.push_back(&jobs.emplace_back(Job{&chosen}));
        test_count += chosen.tests.size();
      }
    if (heaviest_first)
      std::sort(order_.begin(), order_.end(), [](const Job* a, const Job* b) {
        return std::pair(b->chosen->group->weight, a->chosen) <
               std::pair(a->chosen->group->weight, b->chosen);
      });
  }

  bool is_empty() const { return next_ >= order_.size(); }
  // Null if none is left.
  Job* take() {
    const std::size_t index = next_++;
    return index < order_.size() ? order_[index] : nullptr;
  }

  std::list<Job> jobs;
  std::size_t test_count = 0;

private:
  std::vector<Job*> order_;
  std::atomic<std::size_t> next_ = 0;
};

// A queue whose groups run at a site, on each of these devices. A null one stands for none.
struct Duty {
  Queue* queue;
  Site* site;
  std::vector<const Device*> devices;
};

// What the workers of one machine go through, in this order, so that few agents are being started.
using Lane = std::vector<Duty>;

std::string machine_of(const Environment& environment) {
  return environment.is_remote() ? environment.target->name() : "";
}

class Scheduler {
public:
  Scheduler(const std::vector<ChosenGroup>& groups, const RunSettings& settings,
            RunListener& listener)
      : groups_(groups), settings_(settings), listener_(listener) {}

  Run run() && {
    const auto start = Clock::now();
    const std::vector<Lane> lanes = lanes_for(settings_.environments);
    listener_.run_started(result_count_);
    const std::size_t count = lanes.size() + settings_.queued.size();
    parallel_for(count, count, [&](std::size_t i, unsigned) {
      stopping_on_failure([&] {
        if (i < lanes.size())
          work_through(lanes[i]);
        else
          join_when_started(settings_.queued[i - lanes.size()]);
      });
    });
    // What no target was left to run must still have a result.
    for (const Lane& lane : lanes)
      for (const Duty& duty : lane)
        do_duty(duty, false);

    Run run;
    for (Queue& queue : queues_)
      for (Queue::Job& job : queue.jobs)
        std::move(job.results.begin(), job.results.end(), std::back_inserter(run.results));
    for (const Site& site : sites_) {
      EnvironmentUse& use = run.environments.emplace_back(site.host.use());
      for (const Device& device : site.devices)
        use.libraries.insert(device.driver->loader_file());
    }
    run.seconds = Seconds(Clock::now() - start).count();
    return run;
  }

private:
  std::vector<Lane> lanes_for(const std::vector<Environment>& environments) {
    const bool needs_devices =
        !settings_.device_selectors.empty() ||
        std::any_of(groups_.begin(), groups_.end(),
                    [](const ChosenGroup& chosen) { return chosen.group->needs_device; });
    std::map<std::string, std::size_t> machines;
    for (const Environment& environment : environments)
      machines.emplace(machine_of(environment), machines.size());
    // A short limit for tests must not make a slow driver look broken.
    const Seconds start_limit = std::max(settings_.timeout, Seconds(10));
    std::vector<std::vector<Device>> devices(environments.size());
    parallel_for(needs_devices ? devices.size() : 0, machines.size(), [&](std::size_t i, unsigned) {
      devices[i] = select_devices(environments[i], settings_.device_selectors, start_limit);
    });

    const std::lock_guard lock(mutex_);
    std::vector<Lane> lanes(machines.size());
    for (std::size_t i = 0; i < environments.size(); ++i) {
      Site& site = sites_.emplace_back(environments[i], std::move(devices[i]));
      Lane& lane = lanes[machines.at(machine_of(site.environment))];
      lane.push_back(duty_for(site, {nullptr}));
      std::vector<const Device*> all;
      for (const Device& device : site.devices) {
        all.push_back(&device);
        if (!settings_.shares_work)
          lane.push_back(duty_for(site, {&device}));
      }
      if (settings_.shares_work && !all.empty())
        lane.push_back(duty_for(site, all));
    }
    return lanes;
  }

  Duty duty_for(Site& site, std::vector<const Device*> devices) {
    const bool needs_device = devices.front() != nullptr;
    Queue*& queue = latest_queues_[{site.environment.name, needs_device}];
    if (!queue || !settings_.shares_work) {
      queue = &queues_.emplace_back(groups_, needs_device, jobs_at(site) > 1);
      result_count_ += queue->test_count * devices.size();
    }
    return {queue, &site, std::move(devices)};
  }

  unsigned jobs_at(const Site& site) const {
    if (settings_.jobs != 0)
      return settings_.jobs;
    return site.environment.is_remote() ? site.environment.target->cores() : available_cores();
  }

  void join_when_started(const RunSettings::QueuedTarget& queued) {
    std::vector<Environment> environments;
    try {
      environments = queued(no_more_work_.get_token());
    } catch (const Error&) {
      if (!no_more_work_.stop_requested())
        throw;
    }
    if (!no_more_work_.stop_requested())
      for (const Lane& lane : lanes_for(environments))
        work_through(lane);
  }

  void work_through(const Lane& lane) {
    const std::size_t workers =
        std::min<std::size_t>(jobs_at(*lane.front().site), groups_.size() * lane.size());
    parallel_for(workers, workers, [&](std::size_t, unsigned) {
      stopping_on_failure([&] {
        for (const Duty& duty : lane)
          do_duty(duty, settings_.shares_work);
      });
    });
    const std::lock_guard lock(mutex_);
    if (std::all_of(queues_.begin(), queues_.end(), std::mem_fn(&Queue::is_empty)))
      no_more_work_.request_stop();
  }

  void stopping_on_failure(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception&) {
      no_more_work_.request_stop();
      throw;
    }
  }

  void do_duty(const Duty& duty, bool may_leave_to_others) {
    Target* target = duty.site->environment.target.get();
    while (!no_more_work_.stop_requested() && !duty.queue->is_empty() &&
           !(may_leave_to_others && target && !target->is_reachable()))
      if (Queue::Job* job = duty.queue->take())
        for (const Device* device : duty.devices)
          perform(*job, *duty.site, device);
  }

  void perform(Queue::Job& job, Site& site, const Device* device) {
    const TestGroup& group = *job.chosen->group;
    const std::vector<std::size_t>& tests = job.chosen->tests;
    job.results.resize(job.results.size() + tests.size());
    const std::span<Result> results = std::span(job.results).last(tests.size());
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
                site.environment.name,
                device ? device->label : "",
                Seconds(now - std::exchange(since, now)).count(),
                machine_of(site.environment)};
      if (device) {
        result.platform = device->profile().platform();
        result.device_type = device->profile().type();
        result.driver = device->driver->name();
        result.driver_version = device->profile().text("CL_DRIVER_VERSION");
      }
      settings_.expected_failures.apply(result);
      tell([&] { listener_.test_ended(result); });
    };

    std::string failure = "the test gave no result";
    try {
      group.run({site.environment, device, site.host, settings_.timeout, settings_.use_cache,
                 nullptr, settings_.precompiled},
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
    const std::lock_guard lock(mutex_);
    call();
  }

  const std::vector<ChosenGroup>& groups_;
  const RunSettings& settings_;
  RunListener& listener_;
  std::stop_source no_more_work_;
  std::mutex mutex_; // Guards the listener and all below.
  std::list<Site> sites_;
  std::list<Queue> queues_;
  std::map<std::pair<std::string, bool>, Queue*> latest_queues_;
  std::size_t result_count_ = 0;
};

} // namespace

Run run_tests(const std::vector<ChosenGroup>& groups, const RunSettings& settings,
              RunListener& listener) {
  return Scheduler(groups, settings, listener).run();
}

} // namespace clforge::runner
