#pragma once

#include "device/jit/object.hpp"

#include <span>
#include <vector>

namespace clforge::device::checks {
class Checker;
}

namespace clforge::device::jit {

// Runs work-groups whose work-items wait for each other, each work-item on a stack of its own.
//
// Work-items take turns in the order of their linear ids. A barrier opens when each work-item that
// it concerns waits at any barrier or has returned, so a divergent one never hangs.
class Fibres {
public:
  // For work-groups of this size, after which `run` throws nothing.
  void reserve(std::size_t count);

  // `stacks` is shared out equally. `group` is any work-item of the work-group. `checker`, if any,
  // is told of each barrier that opens.
  void run(Entry entry, const clforge_u64* slots, const clforge_work_item& group,
           std::span<std::byte> stacks, checks::Checker* checker);

  struct Fibre {
    enum class State { ready, at_sub_group_barrier, at_work_group_barrier, done };

    clforge_work_item item;
    Entry entry;
    const clforge_u64* slots;
    void* other_side; // Where the fibre stopped, or while it runs, where the scheduler did.
    State state;
    unsigned word = 0; // The argument of the barrier that it waits at.
  };

private:
  bool advance(std::span<Fibre> sub_group);
  void tell_checker(std::span<const Fibre> fibres, bool is_of_sub_group);

  std::vector<Fibre> fibres_;
  checks::Checker* checker_ = nullptr;
  std::vector<unsigned> words_;
};

// The barrier functions of abi.h.
void wait_for_work_group(void* scheduler, unsigned fence_flags);
void wait_for_sub_group(void* scheduler, unsigned fence_flags);

// Calls `function(argument)` on `stack`. It must not throw. While it runs, `leave_stack(way_out)`
// makes this return at once, from any stack, and destroys nothing on the way.
void call_on_stack(std::span<std::byte> stack, void (*function)(void*), void* argument,
                   void*& way_out);
void leave_stack(void* way_out);

} // namespace clforge::device::jit
