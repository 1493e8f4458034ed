#pragma once

#include <chrono>
#include <cstddef>

namespace clforge {

// Limits the time that a process which loads many programs spends on filling the cache.
//
// To give a binary, PoCL compiles each kernel of the program once more. For a suite of tests that
// would make the second run as slow as the first. With a budget a run is at most about a tenth
// longer, the cache fills over several runs, and the driver's own cache serves the rest meanwhile.
class StoreBudget {
public:
  using Seconds = std::chrono::duration<double>;

  explicit StoreBudget(bool driver_compiles_for_binary)
      : per_kernel_(driver_compiles_for_binary ? one_small_kernel : Seconds(0)) {}

  bool allows(std::size_t kernels) const {
    const Seconds elapsed = std::chrono::steady_clock::now() - start_;
    return spent_ + per_kernel_ * kernels <= one_small_kernel + elapsed / 10;
  }

  void charge(std::size_t kernels, Seconds time) {
    spent_ += time;
    if (kernels > 0)
      per_kernel_ = (per_kernel_ + time / kernels) / 2;
  }

private:
  static constexpr Seconds one_small_kernel{0.06};

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds spent_{0};
  Seconds per_kernel_;
};

} // namespace clforge
