#include "device/jit/run/fibres.hpp"

#include "device/checks/checker.hpp"
#include "device/jit/debug/focus.hpp"
#include "device/report/report.hpp"

// The layer below boost::context::fiber, which costs two more switches to make and to unwind.
#include <boost/context/detail/fcontext.hpp>

#include <algorithm>
#include <utility>

// For functions that never return, whose frames a sanitizer would take to be still there.
#define CLFORGE_FIBRE_START __attribute__((no_sanitize("address", "thread")))

namespace clforge::device::jit {
namespace {

using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::transfer_t;
using Fibre = Fibres::Fibre;
using State = Fibre::State;

const bool is_debugging = report::is_debugging();

CLFORGE_FIBRE_START void start_work_item(transfer_t from) {
  Fibre& fibre = *static_cast<Fibre*>(from.data);
  fibre.other_side = from.fctx;
  const clforge_u64* id = fibre.item.local_id;
  fibre.entry(fibre.slots, &fibre.item, id[0], id[1], id[2]);
  fibre.state = State::done;
  jump_fcontext(fibre.other_side, nullptr);
}

struct Call {
  void (*function)(void*);
  void* argument;
  void*& way_out;
};

CLFORGE_FIBRE_START void start_call(transfer_t from) {
  const Call& call = *static_cast<Call*>(from.data);
  call.way_out = from.fctx;
  call.function(call.argument);
  jump_fcontext(from.fctx, nullptr);
}

void wait(void* scheduler, State state, unsigned word) {
  Fibre& fibre = *static_cast<Fibre*>(scheduler);
  fibre.word = word;
  fibre.state = state;
  fibre.other_side = jump_fcontext(fibre.other_side, nullptr).fctx;
  if (is_debugging)
    debug::resumed(fibre.item);
}

} // namespace

// Runs a sub-group up to the next barrier of the work-group, and says whether any of it is there.
bool Fibres::advance(std::span<Fibre> sub_group) {
  bool waits_for_work_group = false;
  for (bool is_first = true, again = true; std::exchange(again, false); is_first = false) {
    for (Fibre& fibre : sub_group) {
      if (is_first ? fibre.state == State::done : fibre.state != State::at_sub_group_barrier)
        continue;
      fibre.other_side = jump_fcontext(fibre.other_side, &fibre).fctx;
      again |= fibre.state == State::at_sub_group_barrier;
      waits_for_work_group |= fibre.state == State::at_work_group_barrier;
    }
    if (again && checker_)
      tell_checker(sub_group, true);
  }
  return waits_for_work_group;
}

void Fibres::tell_checker(std::span<const Fibre> fibres, bool is_of_sub_group) {
  words_.clear();
  for (const Fibre& fibre : fibres)
    words_.push_back(fibre.state == State::done ? checks::ended : fibre.word);
  checker_->open_barrier(fibres.data() - fibres_.data(), words_, is_of_sub_group);
}

void Fibres::reserve(std::size_t count) {
  fibres_.reserve(count);
  words_.reserve(count);
}

void Fibres::run(Entry entry, const clforge_u64* slots, const clforge_work_item& group,
                 std::span<std::byte> stacks, checks::Checker* checker) {
  checker_ = checker;
  const clforge_u64* size = group.local_size;
  const std::size_t count = size[0] * size[1] * size[2];
  const std::size_t stack_size = stacks.size() / count;
  fibres_.clear();
  std::byte* top = stacks.data();
  for (clforge_u64 z = 0; z < size[2]; ++z)
    for (clforge_u64 y = 0; y < size[1]; ++y)
      for (clforge_u64 x = 0; x < size[0]; ++x) {
        top += stack_size;
        fibres_.push_back(
            {group, entry, slots, make_fcontext(top, stack_size, start_work_item), State::ready});
        clforge_work_item& item = fibres_.back().item;
        item.local_id[0] = x;
        item.local_id[1] = y;
        item.local_id[2] = z;
        item.stack_end = reinterpret_cast<std::uintptr_t>(top);
        item.stack_begin = item.stack_end - stack_size;
        item.scheduler = &fibres_.back();
      }

  for (bool waiting = true; std::exchange(waiting, false);) {
    for (std::size_t first = 0; first < count; first += CLFORGE_SUB_GROUP_SIZE)
      waiting |= advance(std::span(fibres_).subspan(
          first, std::min<std::size_t>(CLFORGE_SUB_GROUP_SIZE, count - first)));
    if (waiting && checker)
      tell_checker(fibres_, false);
  }
}

void wait_for_work_group(void* scheduler, unsigned fence_flags) {
  wait(scheduler, State::at_work_group_barrier, fence_flags);
}

void wait_for_sub_group(void* scheduler, unsigned fence_flags) {
  wait(scheduler, State::at_sub_group_barrier, fence_flags);
}

void call_on_stack(std::span<std::byte> stack, void (*function)(void*), void* argument,
                   void*& way_out) {
  Call call = {function, argument, way_out};
  jump_fcontext(make_fcontext(stack.data() + stack.size(), stack.size(), start_call), &call);
}

void leave_stack(void* way_out) {
  jump_fcontext(way_out, nullptr);
}

} // namespace clforge::device::jit
