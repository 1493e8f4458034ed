#pragma once

#include "target/environment.hpp"
#include "target/target.hpp"

#include <future>

namespace clforge {

// The targets of one command, each connected once however many environments run on it. Thread-safe.
class Targets {
public:
  // The environment as it is on that target, for `Driver`, `select_devices` and all above them. If
  // it has no cross toolchain and the target needs one, it gets one. `stop` ends a wait in Slurm's
  // queue, with an error.
  Environment reach(Environment environment, const TargetAddress& address,
                    const std::stop_token& stop = {});

private:
  std::mutex mutex_;
  std::map<std::string, std::shared_future<std::shared_ptr<Target>>> targets_;
};

// Runs a program of the environment where that runs, under its emulator. The command's paths are
// the target's, and its variables go over the environment's.
RunResult run_in(const Environment& environment, Command command, const RunOptions& options);

} // namespace clforge
