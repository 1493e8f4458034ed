#include "device/checks/races.hpp"

#include "device/builtins/abi.h"

#include <clforge/error.hpp>

#include <algorithm>
#include <bit>

namespace clforge::device::checks {
namespace {

// With fewer, a work-group could run out of epochs in a fraction of a second.
constexpr unsigned least_epoch_bits = 8;

bool acquires(MemoryOrder order) {
  return order == MemoryOrder::acquire || order >= MemoryOrder::acq_rel;
}

bool releases(MemoryOrder order) {
  return order >= MemoryOrder::release;
}

Stamp reach_of(MemoryScope scope) {
  if (scope == MemoryScope::device || scope == MemoryScope::all_devices)
    return released_to_group | released_to_device;
  return scope == MemoryScope::work_item ? 0 : released_to_group;
}

} // namespace

StampFormat::StampFormat(unsigned place_bits, std::uint64_t group_size, std::uint64_t groups)
    : item(place_shift + place_bits), epoch(item + std::bit_width(group_size)),
      group(64 - std::bit_width(groups + 1)) {
  if (group < epoch + least_epoch_bits)
    throw Error("the launch has too many work-items to check").hint("split it into several");
}

History History::make(unsigned accesses, unsigned granule_shift, std::uint64_t size,
                      std::vector<Zeros<Stamp>>& owner) {
  History history = {.granule_shift = granule_shift};
  for (unsigned a = 0; a < access_count; ++a)
    for (unsigned b = 0; b < access_count; ++b)
      if ((accesses >> a & accesses >> b & 1) != 0 && !history.stamps[a] &&
          can_race(static_cast<Access>(a), static_cast<Access>(b))) {
        history.stamps[a] = owner.emplace_back(zeros<Stamp>((size >> granule_shift) + 1)).get();
        history.kept |= 1U << a;
      }
  return history;
}

History History::from(std::uint64_t offset) const {
  History part = *this;
  for (Stamp*& array : part.stamps)
    if (array)
      array += offset >> granule_shift;
  return part;
}

Races::Races(const StampFormat& format, bool is_contended, bool synchronises,
             std::size_t group_size)
    : format_(format), identity_(~Stamp{0} << format.item | stamp_flags),
      last_epoch_((Stamp{1} << format.group) - (Stamp{1} << format.epoch)),
      items_(synchronises ? group_size : 0) {
  clocks_[global].is_contended = clocks_[image].is_contended = is_contended;
}

// Epoch 0 is for async copies that are complete, and the last for those that are not.
void Races::start_group(std::uint64_t group) {
  group_ = (group + 1) << format_.group;
  for (Clock& clock : clocks_) {
    clock.oldest = group_;
    clock.now = clock.phase = group_ + (Stamp{1} << format_.epoch);
  }
  clocks_[local].oldest = 0;
  std::fill(items_.begin(), items_.end(), Synchronisation{});
  acquired_by_group_ = 0;
  unreleased_.clear();
  before_barrier_ = 0;
}

void Races::pass_barrier(unsigned fence_flags, bool is_of_sub_group) {
  const Stamp step = Stamp{1} << format_.epoch;
  for (unsigned memory = 0; memory < clocks_.size(); ++memory) {
    Clock& clock = clocks_[memory];
    if ((fence_flags >> memory & 1) == 0)
      continue;
    // Out of epochs, it takes all within the work-group to be ordered, and reports nothing false.
    if (clock.now + step == group_ + last_epoch_) {
      clock.phase = clock.now + step;
      continue;
    }
    clock.now += step;
    if (!is_of_sub_group)
      clock.phase = clock.now;
  }
  if (fence_flags != 0) {
    for (const Synchronisation& item : items_)
      acquired_by_group_ |= item.acquired;
    before_barrier_ = unreleased_.size();
  }
}

bool Races::is_ordered(const Clock& clock, Stamp old, Stamp mine) const {
  if (clock.is_past(old))
    return true;
  const std::uint64_t item = format_.item_of(mine);
  const bool is_near = is_in_group(old) && !(old & also_other_groups);
  if (item < items_.size() && (old & (items_[item].acquired | acquired_by_group_) &
                               (is_near ? released_to_group : released_to_device)))
    return true;
  if (!is_near)
    return false;
  const std::uint64_t other = format_.item_of(old);
  if (old < clock.now)
    return other / CLFORGE_SUB_GROUP_SIZE == item / CLFORGE_SUB_GROUP_SIZE;
  return (old ^ mine) >> format_.item == 0 && !(old & also_other_items);
}

Races::Conflicts Races::note(const Clock& clock, const History& history, Access access,
                             std::uint64_t granule, Who who) {
  Conflicts conflicts;
  const auto add = [&](Stamp old, Access other) {
    if (can_race(access, other))
      conflicts.all[conflicts.count++] = {old, other, granule << history.granule_shift};
  };
  const Stamp mine = clock.now + who;
  const bool is_copy = access == Access::copy_read || access == Access::copy_write;
  const Stamp kept = is_copy ? mine | last_epoch_ : mine;
  Stamp* own = history.stamps[static_cast<unsigned>(access)] + granule;
  for (Stamp old = load(own);;) {
    if (is_ordered(clock, old, mine)) {
      if (!replace(clock, own, old, kept))
        continue;
      if (!items_.empty() && (!is_own(old, mine) || format_.place(old) != format_.place(mine)))
        unreleased_.push_back({own, kept});
      break;
    }
    const Stamp flag = is_in_group(old) ? also_other_items : also_other_groups;
    if ((old & flag) || replace(clock, own, old, old | flag)) {
      add(old, access);
      break;
    }
  }
  for (unsigned other = 0; other < access_count; ++other)
    if (history.stamps[other] && other != static_cast<unsigned>(access))
      if (const Stamp old = load(history.stamps[other] + granule); !is_ordered(clock, old, mine))
        add(old, static_cast<Access>(other));
  return conflicts;
}

void Races::complete_copy(const History& history, Access access, std::uint64_t offset,
                          std::uint64_t size) const {
  const unsigned shift = history.granule_shift;
  for (std::uint64_t granule = offset >> shift; granule << shift < offset + size; ++granule)
    if (Stamp* own = history.stamps[static_cast<unsigned>(access)] + granule;
        is_in_group(load(own)))
      __atomic_fetch_and(own, ~last_epoch_, __ATOMIC_SEQ_CST);
}

// Which atomic object links a release to an acquire is not followed, so this finds no race between
// two accesses under different locks.
void Races::atomic(Who who, bool reads, bool stores, MemoryOrder order, MemoryScope scope) {
  if (items_.empty())
    return;
  Synchronisation& item = items_[format_.item_of(who)];
  if (stores)
    release(who, item.fenced | (releases(order) ? reach_of(scope) : 0));
  item.has_read_atomic |= reads;
  if (reads && acquires(order))
    item.acquired |= reach_of(scope);
}

void Races::fence(Who who, MemoryOrder order, MemoryScope scope) {
  Synchronisation& item = items_[format_.item_of(who)];
  if (releases(order))
    item.fenced |= reach_of(scope);
  if (acquires(order) && item.has_read_atomic)
    item.acquired |= reach_of(scope);
}

// It covers the work-item's own accesses, and those of its work-group before the last barrier.
void Races::release(Who who, Stamp flags) {
  if (flags == 0)
    return;
  const auto mark = [&](const Noted& noted) {
    if ((load(noted.where) & ~stamp_flags) == noted.stamp)
      __atomic_fetch_or(noted.where, flags, __ATOMIC_SEQ_CST);
  };
  const auto barrier = unreleased_.begin() + static_cast<std::ptrdiff_t>(before_barrier_);
  auto own = unreleased_.end();
  while (own != barrier && format_.item_of(std::prev(own)->stamp) == format_.item_of(who))
    mark(*--own);
  std::for_each(unreleased_.begin(), barrier, mark);
  // What only the work-group has been given may yet go to the device, after a barrier.
  if (flags & released_to_device) {
    unreleased_.erase(own, unreleased_.end());
    unreleased_.erase(unreleased_.begin(),
                      unreleased_.begin() + static_cast<std::ptrdiff_t>(before_barrier_));
    before_barrier_ = 0;
  }
}

} // namespace clforge::device::checks
