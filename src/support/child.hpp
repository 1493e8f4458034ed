#pragma once

#include "support/run.hpp"

#include <functional>
#include <memory>

namespace clforge {

// A running program, on this machine or on another. It behaves as `Process` does.
class Child {
public:
  Child() = default;
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  virtual ~Child() = default;

  virtual bool wait_until(Clock::time_point deadline) const = 0;
  // Throws if how it ended can no longer be learned.
  virtual ExitStatus finish() = 0;
};

using Starter = std::function<std::unique_ptr<Child>(const Command&, const SpawnOptions&)>;

std::unique_ptr<Child> start_here(const Command& command, const SpawnOptions& options);

// `run`, wherever `start` starts programs.
RunResult run_with(const Starter& start, const Command& command, const RunOptions& options);

} // namespace clforge
