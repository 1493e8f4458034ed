#pragma once

// Turns the faults of a launch into findings: one a site, and none that follows from another.

#include "device/checks/fault.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <set>

namespace clforge::device::checks {

// The sites at which a kernel's launches have been faulty. Thread-safe.
class KnownSites {
public:
  bool contains(const std::string& site) const;
  void add(const std::string& site);

private:
  mutable std::mutex mutex_;
  std::set<std::string> sites_;
};

// Thread-safe.
class Log {
public:
  struct Entry {
    Fault first;
    Finding finding;
    std::atomic<std::uint64_t> count = 0;
    std::uint64_t reported = 0;
  };

  Log(const Map& map, const Range& range, KnownSites& known)
      : map_(map), range_(range), known_(known) {}

  // A run on several threads is a trial: a new site ends it, and the launch runs again in order.
  void start_trial() { is_trial_ = true; }
  bool has_trial_failed() const { return has_trial_failed_; }
  void start_again();

  // The entry of the fault's site, to be counted in. It lives until the log starts again.
  Entry& entry_for(const Fault& fault);

  // Reports what has been held back, and the counts.
  void finish();

  // Whether a write to the variable was refused. Not while threads run.
  bool has_lost_write(std::uint32_t variable) const;

private:
  std::string site_of(const Fault& fault) const;
  bool follows_from_another(const Fault& fault) const;

  const Map& map_;
  const Range& range_;
  KnownSites& known_;
  bool is_trial_ = false;
  std::atomic<bool> has_trial_failed_ = false;

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::map<std::string, Entry> of_trial_;
  std::vector<Entry*> order_;
};

} // namespace clforge::device::checks
