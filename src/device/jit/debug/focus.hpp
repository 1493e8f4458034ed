#pragma once

// Lets gdb stop in some work-items only. A breakpoint's condition would cost 0.15 ms for each of
// the others. So a kernel is loaded twice, gdb is told of one copy, and only the work-items in
// focus run that one. The others pass its breakpoints at full speed, also while gdb steps over a
// barrier.

#include "device/jit/kernel.hpp"
#include "device/jit/object.hpp"

#include <mutex>

namespace clforge::device::jit::debug {

// One loaded copy of an object.
struct Copy {
  Entry entry = nullptr;
  std::uintptr_t text = 0;
  std::size_t text_size = 0;
};

// The entry to call in the place of either copy's, until this is called again.
Entry entry_between(const Copy& hidden, const Copy& shown);

// Call it on a work-item's stack when it goes on after a barrier, if the device is being debugged.
void resumed(const clforge_work_item& item);

// While the device is being debugged, one launch runs at a time. Otherwise this does nothing.
class LaunchScope {
public:
  LaunchScope(const Signature& kernel, const Range& range);

private:
  std::unique_lock<std::mutex> lock_;
};

} // namespace clforge::device::jit::debug
