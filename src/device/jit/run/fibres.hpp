#pragma once

#include "device/jit/object.hpp"

#include <span>
#include <vector>

namespace clforge::device::jit {

// Runs work-groups whose work-items wait for each other, each work-item on a stack of its own.
//
// Work-items take turns in the order of their linear ids. A barrier opens when each work-item that
// it concerns waits at any barrier or has returned, so a divergent one never hangs.
class Fibres {
public:
  // `stacks` is shared out equally. `group` is any work-item of the work-group.
  void run(Entry entry, const clforge_u64* slots, const clforge_work_item& group,
           std::span<std::byte> stacks);

  struct Fibre {
    enum class State { ready, at_sub_group_barrier, at_work_group_barrier, done };

    clforge_work_item item;
    Entry entry;
    const clforge_u64* slots;
    void* other_side; // Where the fibre stopped, or while it runs, where the scheduler did.
    State state;
  };

private:
  std::vector<Fibre> fibres_;
};

// The barrier functions of abi.h.
void wait_for_work_group(void* scheduler, unsigned fence_flags);
void wait_for_sub_group(void* scheduler, unsigned fence_flags);

// Calls `function(argument)` on `stack`. It must not throw.
void call_on_stack(std::span<std::byte> stack, void (*function)(void*), void* argument);

} // namespace clforge::device::jit
