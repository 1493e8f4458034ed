#pragma once

#include "target/environment.hpp"
#include "target/target.hpp"

#include <future>

namespace clforge {

// The targets of one command, each connected once however many environments run on it. Thread-safe.
class Targets {
public:
  // The environment as it is on that target, for `Driver`, `select_devices` and all above them. If
  // it has no cross toolchain and the target needs one, it gets one. For `local` and no emulator
  // nothing changes, unless `needs_target`.
  Environment reach(Environment environment, const TargetAddress& address,
                    bool needs_target = false);

  // Gives up on jobs that still wait in Slurm's queue.
  void stop_waiting() { stop_.request_stop(); }

private:
  std::stop_source stop_;
  std::mutex mutex_;
  std::map<std::string, std::shared_future<std::shared_ptr<Target>>> targets_;
};

// Runs a program of the environment where that runs, under its emulator. The command's paths are the
// target's, and its variables go over the environment's.
RunResult run_in(const Environment& environment, Command command, const RunOptions& options);

} // namespace clforge
