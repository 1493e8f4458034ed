#pragma once

#include "project/manifest.hpp"
#include "target/targets.hpp"

namespace clforge {

// What a command wants of the project's deployment on a target.
enum class Purpose {
  look,   // It uses the one that is there, if any.
  run,    // It brings it up to date first, and will build programs for the target.
  suite,  // The same on this machine too, because it runs what is deployed.
  bare,   // It builds programs, and uses no deployment.
  manage, // It deploys by itself.
};

// A project's environments on their targets, with their files pulled and its deployment in use.
// Thread-safe.
class ProjectTargets {
public:
  struct Visit {
    TargetAddress address;
    std::vector<std::string> environments;
  };

  ProjectTargets(std::optional<Manifest> manifest, Purpose purpose)
      : manifest_(std::move(manifest)), purpose_(purpose) {}

  // Where these environments, or `host`, run: on `targets` or, if there are none, on their own.
  std::vector<Visit> plan(std::vector<std::string> environments,
                          const std::vector<std::string>& targets);

  std::vector<Environment> reach(const Visit& visit, const std::stop_token& stop = {});

private:
  Environment reach_one(Environment environment, const TargetAddress& address,
                        const std::stop_token& stop);

  std::optional<Manifest> manifest_;
  Purpose purpose_;
  std::map<std::string, Environment> described_; // By `plan`.
  Targets targets_;
};

// One environment on one target: that of `--target`, or its own if `target` is empty. For this
// machine it is what `find_environment` gives. Programs run there through `run_in`.
Environment environment_on(const std::optional<Manifest>& manifest, const std::string& name,
                           const std::string& target, Purpose purpose = Purpose::look);

} // namespace clforge
