#include "sdk/builder.hpp"

#include "base/text.hpp"
#include "sdk/job_slots.hpp"
#include "sdk/report.hpp"
#include "sdk/steps.hpp"
#include "support/run.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <future>

namespace clforge::sdk {
namespace {

using namespace std::chrono_literals;

// Each missing build has a thread, which fetches at once and then waits for its needs.
class Builder {
public:
  Builder(const Store& store, const Fetcher& fetcher, const Plan& plan, unsigned jobs)
      : store_(store), fetcher_(fetcher), plan_(plan), slots_(jobs), ends_(plan.size()) {}

  std::size_t build_all() {
    for (std::size_t place = 0; place < plan_.size(); ++place)
      if (!store_.is_complete(plan_[place].id))
        ends_[place] = std::async(std::launch::async, [this, place] { attempt(plan_[place]); });
    ProgressLine progress;
    for (const auto& end : ends_)
      while (end.valid() && end.wait_for(200ms) != std::future_status::ready)
        progress.show(progress_text());
    if (failure_)
      std::rethrow_exception(failure_);
    return built_;
  }

private:
  void attempt(const Build& build) {
    try {
      const ScratchFolder work(store_.work());
      if (!build.recipe.use_system) {
        show(build, "fetch");
        fetcher_.unpack(build.recipe, build.pin, work.path() / "source");
        show(build, "");
      }
      for (const auto* places : {&build.needs, &build.tools})
        for (const std::size_t place : *places)
          if (const auto end = ends_[place]; end.valid())
            end.wait();
      if (!has_failed_)
        make(build, work.path());
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      if (has_failed_.exchange(true))
        print_error(error.what());
      else
        failure_ = std::current_exception();
      report("Failed", build.recipe.name);
    }
    show(build, "");
  }

  void make(const Build& build, const fs::path& work) {
    const FileLock lock(store_.locks() / build.id, FileLock::Mode::exclusive,
                        "the build of " + build.recipe.name);
    if (store_.is_complete(build.id))
      return;
    const auto start = Clock::now();
    // An earlier attempt may have been cut short.
    for (const fs::path& folder : {build.prefix, store_.logs() / build.id}) {
      remove_tree(folder);
      fs::create_directory(folder);
    }
    try {
      if (build.recipe.use_system) {
        link_to_llvm(*build.system_llvm, build.prefix);
      } else {
        report("Building", build.recipe.name + " " + build.version());
        for (const Step& step : steps_of(store_, plan_, build, work))
          run_step(build, step);
      }
      if (fs::is_empty(build.prefix))
        throw Error(fmt::format("the build of `{}` installed nothing", build.recipe.name))
            .hint("its steps must put files under $PREFIX");
      store_.mark_complete(build.id);
    } catch (const std::exception&) {
      remove_tree(build.prefix);
      throw;
    }
    ++built_;
    report("Built",
           fmt::format("{} in {:.1f} s", build.recipe.name, Seconds(Clock::now() - start).count()));
  }

  void run_step(const Build& build, const Step& step) {
    const JobSlots::Share share(slots_, step.jobs != Step::Jobs::one);
    const Command command = step.command_for(share.count());
    const fs::path log = log_of(build, step.name);
    std::ofstream(log, std::ios::app) << "$ " << command.text() << "\n";
    show(build, step.name);
    const RunResult result = run(command, {.log = log});
    show(build, "");
    if (result.ok())
      return;
    // On a full disk the log itself cannot say so.
    const auto room = fs::space(store_.root()).available;
    throw Error(fmt::format("cannot build `{}`: its {} step ended with {}", build.recipe.name,
                            step.name, result.status.text()))
        .because(replace_all(failure_excerpt(log_tail(log, 1 << 20)), "\n", "\n         "))
        .hint(room < (16 << 20) ? fmt::format("only {} is free on the store's disk; `clforge sdk "
                                              "gc` deletes what no SDK uses",
                                              size_text(room))
                                : fmt::format("the whole log is `{}`", log.native()));
  }

  fs::path log_of(const Build& build, const std::string& step) const {
    return store_.logs() / build.id / (step + ".log");
  }

  // An empty `step` means that the build is waiting or over.
  void show(const Build& build, const std::string& step) {
    const std::lock_guard lock(mutex_);
    steps_[&build] = step;
  }

  std::string progress_text() {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> parts;
    for (const auto& [build, step] : steps_)
      if (!step.empty())
        parts.emplace_back(trim(fmt::format("{}: {} {}", build->recipe.name, step,
                                            progress_mark(log_tail(log_of(*build, step), 4096)))));
    return fmt::format("{:>11} {}", fmt::format("{}/{}", built_.load(), missing_count()),
                       join(parts, ", "));
  }

  std::size_t missing_count() const {
    return std::count_if(ends_.begin(), ends_.end(), [](const auto& end) { return end.valid(); });
  }

  const Store& store_;
  const Fetcher& fetcher_;
  const Plan& plan_;
  JobSlots slots_;
  std::atomic<std::size_t> built_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::mutex mutex_; // Guards the next two.
  std::exception_ptr failure_;
  std::map<const Build*, std::string> steps_;
  // By place in the plan; not valid for what the store had. Last, so threads end before the rest.
  std::vector<std::shared_future<void>> ends_;
};

} // namespace

std::size_t build_missing(const Store& store, const Fetcher& fetcher, const Plan& plan,
                          unsigned jobs) {
  return Builder(store, fetcher, plan, jobs).build_all();
}

} // namespace clforge::sdk
