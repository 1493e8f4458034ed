#pragma once

#include <cstddef>
#include <functional>

namespace clforge::device::jit {

// The cores that this process may run on.
unsigned core_count();

// Borrows the process's helper threads for one piece of work that the owner does too. Helpers that
// are busy for another team may never come, so the owner must be able to finish alone.
//
// Helpers start when they are first wanted, block all signals that can be sent, and are never
// joined. A child of `fork` starts its own.
class Team {
public:
  // `work` must not throw.
  explicit Team(std::function<void()> work) : work_(std::move(work)) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  // Waits for the helpers that came.
  ~Team();

  // Asks for up to `count` helpers to call `work`. Only the first call does anything.
  void recruit(std::size_t count);

private:
  class Pool;

  std::function<void()> work_;
  Pool* pool_ = nullptr;
  std::size_t wanted_ = 0; // These two are guarded by the pool.
  std::size_t working_ = 0;
};

} // namespace clforge::device::jit
