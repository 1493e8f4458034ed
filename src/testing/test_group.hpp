#pragma once

#include "target/devices.hpp"
#include "testing/result.hpp"

namespace clforge::runner {

class HostBuilder;

// What a run gives each group that it starts.
struct Bench {
  const Environment& environment;
  const Device* device; // Null for a group that needs none.
  HostBuilder& host;
  Seconds timeout;
  bool use_cache;
  // Takes what kernels print and what `dump` shows, as it comes. Without it nothing is dumped.
  std::function<void(std::string_view)> show = nullptr;
  fs::path precompiled; // If set, kernel tests run from the bundles in this folder.
};

// Tests that share work, such as a file's build, and so run on one worker one after another.
struct TestGroup {
  using Report = std::function<void(std::size_t test, Outcome outcome)>;
  // Runs the tests with these indices, and reports each. An `Error` that it throws fails those that
  // are left, unless it is a `CannotRun`.
  using Action = std::function<void(const Bench&, const std::vector<std::size_t>&, const Report&)>;

  std::string name; // Its file as the user would type it, or its place in a suite.
  std::string id;   // The same in a form that does not depend on the working folder.
  std::string kind;
  std::vector<std::string> labels; // One a test. A sole test may have an empty one.
  bool needs_device = false;
  std::size_t weight = 0; // Heavier groups start first, so that the run does not end on one.
  Action run;

  // "NAME::LABEL" and "ID::LABEL".
  std::string name_of(std::size_t test) const;
  std::string id_of(std::size_t test) const;
};

// Something that no test is to blame for, such as a missing compiler. It ends the run.
class CannotRun : public Error {
public:
  explicit CannotRun(Error error) : Error(std::move(error)) {}
};

// Runs a test. A connection that is lost meanwhile fails it, and not the rest of its group.
Outcome failing_if_lost(const std::function<Outcome()>& test);

// Runs what `parse` gives, or reports the error that it throws as a malformed test.
template <class Parse, class Run>
Outcome parse_and_run(const Parse& parse, const Run& run) {
  std::optional<decltype(parse())> parsed;
  try {
    parsed = parse();
  } catch (const Error& error) {
    return {Status::fail, error.what(), "", true};
  }
  return failing_if_lost([&] { return run(*parsed); });
}

} // namespace clforge::runner
