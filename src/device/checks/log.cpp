#include "device/checks/log.hpp"

#include "device/report/report.hpp"

#include <algorithm>

namespace clforge::device::checks {
namespace {

using Problem = Fault::Problem;

bool is_race(const Fault& fault) {
  return fault.problem == Problem::race || fault.problem == Problem::same_value;
}

bool is_divergence(const Fault& fault) {
  return fault.problem == Problem::barrier_missed || fault.problem == Problem::other_barrier ||
         fault.problem == Problem::other_arguments;
}

bool is_lost_write(const Fault& fault) {
  return writes(fault.side.access) &&
         (fault.problem <= Problem::outside_image || fault.problem == Problem::forbidden);
}

bool is_from_memory(const Fault& fault, const Map& map) {
  return fault.problem == Problem::unset &&
         map.variables[fault.variable].storage != Variable::Storage::registers;
}

} // namespace

bool KnownSites::contains(const std::string& site) const {
  const std::scoped_lock lock(mutex_);
  return sites_.contains(site);
}

void KnownSites::add(const std::string& site) {
  const std::scoped_lock lock(mutex_);
  sites_.insert(site);
}

// A race is the line of its read, so that `sum += x` is one, and so are the components of one
// misaligned vector. An unset value is where it comes from.
std::string Log::site_of(const Fault& fault) const {
  const auto line = [&](const Fault::Side& side) {
    const Location& location = map_.site(side.place).location;
    return location.file + ":" + std::to_string(location.line);
  };
  std::string where = map_.site(fault.side.place).location.text();
  Problem problem = fault.problem;
  if (is_race(fault)) {
    const std::array lines = {line(fault.side), line(*fault.other)};
    where = !writes(fault.side.access)     ? lines[0]
            : !writes(fault.other->access) ? lines[1]
                                           : std::min(lines[0], lines[1]);
  } else if (problem == Problem::unset && fault.other) {
    where = is_from_memory(fault, map_) ? line(*fault.other) : "";
  } else if (problem == Problem::misaligned) {
    where = line(fault.side);
  } else if (problem == Problem::outside_member) {
    problem = Problem::outside;
  } else if (is_divergence(fault)) {
    problem = Problem::barrier_missed;
  }
  return std::to_string(static_cast<int>(problem)) + " " + std::to_string(fault.variable) + " " +
         where;
}

Log::Entry& Log::entry_for(const Fault& fault) {
  const std::string site = site_of(fault);
  std::unique_lock lock(mutex_);
  const auto [at, is_first] = entries_.try_emplace(site);
  Entry& entry = at->second;
  if (!is_first)
    return entry;
  order_.push_back(&entry);
  entry.first = fault;
  entry.finding = finding_of(fault, map_, range_);
  if (known_.contains(site))
    return entry;
  if (is_trial_) {
    has_trial_failed_ = true;
    return entry;
  }
  // What no later fault can explain is told at once, in case the launch never ends.
  if (!is_race(fault) && !is_from_memory(fault, map_) && fault.problem != Problem::unwaited_copy) {
    report::finding(entry.finding);
    entry.reported = 1;
  }
  const bool is_told = !follows_from_another(fault);
  lock.unlock();
  if (is_told)
    report::stop_in_debugger(entry.finding);
  return entry;
}

void Log::start_again() {
  of_trial_ = std::move(entries_);
  entries_.clear();
  order_.clear();
  is_trial_ = false;
  has_trial_failed_ = false;
}

bool Log::follows_from_another(const Fault& fault) const {
  const bool is_unset = is_from_memory(fault, map_);
  const bool needs_barriers =
      is_race(fault)
          ? fault.other->group == fault.side.group
          : fault.problem == Problem::unwaited_copy ||
                (is_unset && map_.variables[fault.variable].space != Space::private_memory);
  return std::any_of(order_.begin(), order_.end(), [&](const Entry* entry) {
    const Fault& cause = entry->first;
    if (is_divergence(cause))
      return needs_barriers;
    if (cause.problem == Problem::unwaited_copy && is_race(fault))
      return fault.other->place == cause.side.place || fault.side.place == cause.side.place;
    if (cause.problem == Problem::race && fault.problem == Problem::same_value)
      return cause.variable == fault.variable;
    // A value is unset because its write came too late, or went astray.
    return is_unset && cause.variable == fault.variable &&
           (cause.problem == Problem::race || is_lost_write(cause));
  });
}

bool Log::has_lost_write(std::uint32_t variable) const {
  return std::any_of(order_.begin(), order_.end(), [&](const Entry* entry) {
    return entry->first.variable == variable && is_lost_write(entry->first);
  });
}

void Log::finish() {
  // A fault may depend on the order of atomics, and is true even if the second run lacks it.
  // Between threads, though, a write of the same value can look like one of another.
  if (order_.empty())
    for (auto& [site, entry] : of_trial_)
      if (!is_race(entry.first) || !writes(entry.first.side.access))
        order_.push_back(&entry);
  for (Entry* entry : order_)
    if (entry->count > entry->reported && !follows_from_another(entry->first)) {
      entry->finding.count = entry->count - entry->reported;
      report::finding(entry->finding);
    }
  if (!order_.empty())
    for (const auto* entries : {&entries_, &of_trial_})
      for (const auto& [site, entry] : *entries)
        known_.add(site);
}

} // namespace clforge::device::checks
