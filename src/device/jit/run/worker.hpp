#pragma once

#include "device/jit/code.hpp"
#include "device/jit/kernel.hpp"

#include <cfenv>

namespace clforge::device::checks {
class Checker;
class Launch;
} // namespace clforge::device::checks

namespace clforge::device::jit {

// A launch's arguments as an entry takes them. It points into `arguments`.
struct Slots {
  Slots(const Signature& signature, std::span<const Argument> arguments);

  std::vector<clforge_u64> values;
  std::size_t local_bytes = 0; // Variables first, then arguments.
};

// A box of work-groups of one shape. A range is one box, or up to eight if it is not uniform.
struct Box {
  static std::vector<Box> all_of(const Range& range);

  std::size_t group_count() const { return size[0] * size[1] * size[2]; }

  Shape shape;
  std::array<std::size_t, 3> first = {}; // In work-groups.
  std::array<std::size_t, 3> size = {};
};

// Runs work-groups on the calling thread, with stacks and local memory that the thread keeps for
// its next launch. While it lives, the thread has the default floating-point environment, whatever
// the application has set.
class Worker {
public:
  // With `checked`, the code must have been instrumented for that launch.
  Worker(const Range& range, const Box& box, const Slots& slots, checks::Launch* checked = nullptr);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Runs the box's work-groups from number `first`, and returns what they printed.
  std::string run(const Code& code, std::size_t first, std::size_t count);

private:
  template <typename Run>
  void for_each_group(std::size_t first, std::size_t count, Run run);

  const Box& box_;
  const Slots& slots_;
  clforge_work_item item_ = {};
  std::unique_ptr<checks::Checker> checker_;
  void* way_out_ = nullptr;
  std::fenv_t environment_ = {};
};

} // namespace clforge::device::jit
