#include "device/jit/debug/focus.hpp"

#include "base/text.hpp"
#include "device/report/report.hpp"
#include "device/settings.hpp"
#include "device/work_item_choice.hpp"

#include <cstdio>
#include <map>
#include <utility>

namespace clforge::device::jit::debug {

using Ids = std::array<std::uint64_t, 3>;

// src/sanitize/gdb/clforge_gdb.py reads and writes this as 64-bit words.
struct SharedState {
  std::uint64_t mode; // A WorkItemChoice::Mode.
  Ids chosen;
  std::uint64_t is_running;
  Ids global_id;
  Ids local_id;
  Ids group_id;
  std::uint64_t has_choice; // gdb has set it, or it has been read from the environment.
};

extern "C" {
[[gnu::visibility("default")]] SharedState clforge_debug_state;
}

namespace {

using Mode = WorkItemChoice::Mode;

struct Running {
  bool is_shown = false;
  bool has_finding = false;
};

// All of it belongs to the one launch that runs.
struct Focus {
  std::mutex launch_mutex;
  Copy hidden;
  Copy shown;
  std::map<const clforge_work_item*, Running> items;
  bool owes_a_stop = false;
};

Focus& focus() {
  static Focus instance;
  return instance;
}

// Tells gdb which work-item runs, and says whether it is to stop there.
bool announce(const clforge_work_item& item) {
  SharedState& state = clforge_debug_state;
  state.is_running = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    state.local_id[axis] = item.local_id[axis];
    state.group_id[axis] = item.group_id[axis];
    state.global_id[axis] = item.global_offset[axis] + item.local_id[axis] +
                            item.group_id[axis] * item.enqueued_local_size[axis];
  }
  const auto mode = static_cast<Mode>(state.mode);
  return mode == Mode::first_to_stop || mode == Mode::all || state.global_id == state.chosen;
}

// The copies differ only in their addresses, so a work-item changes over by its return addresses.
[[gnu::noinline, gnu::no_sanitize_address]] void move_to(bool is_shown,
                                                         const clforge_work_item& item) {
  if (std::exchange(focus().items.at(&item).is_shown, is_shown) == is_shown)
    return;
  auto* word = static_cast<volatile std::uintptr_t*>(__builtin_frame_address(0));
  const Copy& from = is_shown ? focus().hidden : focus().shown;
  const Copy& to = is_shown ? focus().shown : focus().hidden;
  for (; reinterpret_cast<std::uintptr_t>(word + 1) <= item.stack_end; ++word)
    if (const std::uintptr_t offset = *word - from.text; offset < from.text_size)
      *word = to.text + offset;
}

void run_work_item(const clforge_u64* slots, const clforge_work_item* item, clforge_u64 x,
                   clforge_u64 y, clforge_u64 z) {
  const bool is_shown = announce(*item);
  focus().items[item] = {is_shown};
  (is_shown ? focus().shown : focus().hidden).entry(slots, item, x, y, z);
  focus().items.erase(item);
  clforge_debug_state.is_running = 0;
}

// A work-item with a finding is in focus until it ends.
void stop_in(const clforge_work_item& item) {
  focus().items.at(&item).has_finding = true;
  move_to(true, item);
  report::stop_here();
}

// Divergence is found on the scheduler's stack. gdb then stops in the first work-item to go on.
void stop_at_finding() {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  for (const auto& [item, running] : focus().items)
    if (here >= item->stack_begin && here < item->stack_end)
      return stop_in(*item);
  focus().owes_a_stop = !focus().items.empty();
  if (!focus().owes_a_stop)
    report::stop_here();
}

} // namespace

Entry entry_between(const Copy& hidden, const Copy& shown) {
  focus().hidden = hidden;
  focus().shown = shown;
  return run_work_item;
}

void resumed(const clforge_work_item& item) {
  const auto running = focus().items.find(&item);
  if (running == focus().items.end())
    return;
  move_to(announce(item) || running->second.has_finding, item);
  if (std::exchange(focus().owes_a_stop, false))
    stop_in(item);
}

LaunchScope::LaunchScope(const Signature& kernel, const Range& range) {
  if (!report::is_debugging())
    return;
  lock_ = std::unique_lock(focus().launch_mutex);
  report::route_kernel_stops(stop_at_finding);
  SharedState& state = clforge_debug_state;
  if (!std::exchange(state.has_choice, 1)) {
    const WorkItemChoice choice = WorkItemChoice::parse(environment_variable(work_item_variable));
    state.mode = static_cast<std::uint64_t>(choice.mode);
    state.chosen = choice.global_id;
  }
  if (static_cast<Mode>(state.mode) == Mode::stopped)
    state.mode = static_cast<std::uint64_t>(Mode::first_to_stop);

  bool has_chosen = true;
  for (unsigned axis = 0; axis < 3; ++axis)
    has_chosen &= state.chosen[axis] - range.global_offset[axis] < range.global_size[axis];
  if (static_cast<Mode>(state.mode) == Mode::one && !has_chosen)
    std::fprintf(stderr,
                 "clforge: this launch of `%s` lacks the chosen work-item; its global size is %zu "
                 "x %zu x %zu\n",
                 kernel.name.c_str(), range.global_size[0], range.global_size[1],
                 range.global_size[2]);
}

} // namespace clforge::device::jit::debug
