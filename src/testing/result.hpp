#pragma once

#include "base/files.hpp"
#include "support/finding.hpp"

#include <array>
#include <set>
#include <vector>

namespace clforge::runner {

enum class Status { pass, fail, skip, xfail, crash, timeout };

inline constexpr std::array status_names = {"pass", "fail", "skip", "xfail", "crash", "timeout"};

const char* status_name(Status status);
// `fail`, `crash` or `timeout`.
bool is_failure(Status status);

struct Outcome {
  Status status = Status::pass;
  std::string message; // Why, unless it passed.
  std::string output;  // What the driver, kernel or program printed.
  // The test itself or the connection is at fault, which no list of known failures excuses.
  bool is_malformed = false;
  std::vector<Finding> findings; // Those that failed it. `message` has them too, as text.
};

// One test, in one environment, on one device.
struct Result : Outcome {
  std::string name;
  std::string id;       // The name with an absolute path, which holds in any working folder.
  std::string group_id; // The same without the test's label.
  std::string file;
  std::string kind;
  std::string environment;
  std::string device; // Empty for a test that needs none.
  double seconds = 0;
  std::string target; // Empty for this machine.
  // The device's other names, and its driver's CL_DRIVER_VERSION.
  std::string platform;
  std::string device_type;
  std::string driver;
  std::string driver_version;

  // Whether it has a device, and a device SELECTOR means that one.
  bool is_on(std::string_view selector) const;

  // "ENVIRONMENT", or "ENVIRONMENT at TARGET".
  std::string site() const { return target.empty() ? environment : environment + " at " + target; }
};

// The OpenCL files that an environment's compilers, linker and agents were seen to use.
struct EnvironmentUse {
  std::string name;
  std::set<std::string> headers;
  std::set<std::string> libraries;
};

// How many results have each status.
struct Tally {
  std::array<std::size_t, status_names.size()> counts = {};

  void add(Status status) { ++counts.at(static_cast<std::size_t>(status)); }
  std::size_t of(Status status) const { return counts.at(static_cast<std::size_t>(status)); }
  std::size_t failures() const {
    return of(Status::fail) + of(Status::crash) + of(Status::timeout);
  }
  std::size_t total() const {
    return failures() + of(Status::pass) + of(Status::skip) + of(Status::xfail);
  }
};

struct Run {
  std::vector<Result> results; // In an order that does not depend on timing.
  std::vector<EnvironmentUse> environments;
  double seconds = 0;

  Tally tally() const;
};

} // namespace clforge::runner
