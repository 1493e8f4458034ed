#pragma once

// Finds data races. Each granule of shared memory remembers one access of each sort, as a stamp.
//
// The work-items of a work-group run on one thread, so "earlier in this work-group, before a
// barrier that fences this memory" is a comparison of numbers. Different work-groups are never
// ordered, except by a release and an acquire.

#include "device/checks/abi.hpp"
#include "device/zeros.hpp"

#include <array>
#include <bit>
#include <vector>

namespace clforge::device::checks {

// From the highest bit: the work-group's number plus one, the epoch, and a `Who` with flags in its
// lowest bits. 0 is no access.
using Stamp = std::uint64_t;

// A stamp stays until a later access is ordered after it. Those that are not leave a flag.
inline constexpr Stamp also_other_items = 1;
inline constexpr Stamp also_other_groups = 2;
// The access was followed by a release.
inline constexpr Stamp released_to_group = 4;
inline constexpr Stamp released_to_device = 8;
inline constexpr Stamp stamp_flags = 15;

constexpr bool can_race(Access a, Access b) {
  return (writes(a) || writes(b)) && !(is_atomic(a) && is_atomic(b));
}

// The `bit_of` each other sort that it can race with.
constexpr unsigned rivals_of(Access access) {
  unsigned rivals = 0;
  for (unsigned other = 0; other < access_count; ++other)
    if (can_race(access, static_cast<Access>(other)))
      rivals |= 1U << other;
  return rivals & ~bit_of(access);
}

// The fields are as wide as a launch needs, and the epoch has the rest.
struct StampFormat {
  StampFormat(unsigned place_bits, std::uint64_t group_size, std::uint64_t groups);

  std::uint64_t place(Stamp stamp) const { return (stamp & ((1ULL << item) - 1)) >> place_shift; }
  std::uint64_t item_of(Stamp stamp) const { return (stamp & ((1ULL << epoch) - 1)) >> item; }
  std::uint64_t group_of(Stamp stamp) const { return (stamp >> group) - 1; }
  // No work-item has this id. Async copies act under it.
  std::uint64_t copier() const { return (1ULL << (epoch - item)) - 1; }

  unsigned item, epoch, group; // Where each field starts.
};

// The stamps of a variable. An array is null if that sort of access can race with none there.
struct History {
  // Owns the arrays for `size` bytes that `accesses` can reach.
  static History make(unsigned accesses, unsigned granule_shift, std::uint64_t size,
                      std::vector<Zeros<Stamp>>& owner);
  History from(std::uint64_t offset) const;

  std::array<Stamp*, access_count> stamps = {};
  unsigned granule_shift = 0;
  unsigned kept = 0; // The `bit_of` each array.
};

// A place in the stamps of one sort of memory, for the work-group that a thread runs.
struct Clock {
  // Whether all work-items are ordered after an access.
  template <bool IsLocal = false>
  bool is_past(Stamp old) const {
    return IsLocal ? old < phase
                   : old == 0 || (old - oldest < phase - oldest && !(old & also_other_groups));
  }

  Stamp oldest = 0; // The work-group's first stamp, or 0 if other work-groups do not matter.
  Stamp phase = 0;  // The first after the last barrier of the work-group.
  Stamp now = 0;    // And of any sub-group.
  bool is_contended = false; // Other threads change the same stamps.
};

// An earlier access that nothing orders before the present one.
struct Conflict {
  Stamp stamp;
  Access access;
  std::uint64_t offset; // Of the granule.
};

class Races {
public:
  // In the order of the CLK_*_MEM_FENCE bits.
  enum Memory { local, global, image };

  Races(const StampFormat& format, bool is_contended, bool synchronises, std::size_t group_size);

  void start_group(std::uint64_t group);
  void pass_barrier(unsigned fence_flags, bool is_of_sub_group);
  const Clock& clock(Memory memory) const { return clocks_[memory]; }

  // Notes an access to one granule if that is simple, or else returns false. Not for a kernel that
  // synchronises. `IsLocal` promises local memory that has only plain reads and writes.
  template <Access Sort, bool IsLocal = false>
  [[gnu::always_inline]] bool note_simply(const Clock& clock, const History& history,
                                          std::uint64_t granule, Who who) {
    const Stamp mine = clock.now + who;
    Stamp* own = history.stamps[static_cast<unsigned>(Sort)] + granule;
    // Most writes are the first, and to read an untouched page before would make it fault twice.
    Stamp old = !IsLocal && Sort == Access::write && clock.is_contended ? 0 : load(own);
    bool is_noted = false;
    while (!is_noted && clock.is_past<IsLocal>(old))
      is_noted = replace<IsLocal>(clock, own, old, mine);
    if (!is_noted && !is_own(old, mine) &&
        (can_race(Sort, Sort) || (!(old & also_other_groups) &&
                                  ((old ^ mine) >> format_.epoch != 0 ||
                                   (!(old & also_other_items) &&
                                    !replace<IsLocal>(clock, own, old, old | also_other_items))))))
      return false;
    constexpr unsigned plain = bit_of(Access::read) | bit_of(Access::write);
    for (unsigned others = (IsLocal ? plain : history.kept) & rivals_of(Sort); others != 0;
         others &= others - 1)
      if (old = load(history.stamps[std::countr_zero(others)] + granule);
          !clock.is_past<IsLocal>(old) && !is_own(old, mine))
        return false;
    return true;
  }

  // Notes any access to one granule, and gives the accesses that it races with.
  struct Conflicts {
    std::array<Conflict, access_count> all;
    std::size_t count = 0;
  };
  Conflicts note(const Clock& clock, const History& history, Access access, std::uint64_t granule,
                 Who who);
  // From now on the work-group is ordered after an async copy.
  void complete_copy(const History& history, Access access, std::uint64_t offset,
                     std::uint64_t size) const;

  void atomic(Who who, bool reads, bool stores, MemoryOrder order, MemoryScope scope);
  void fence(Who who, MemoryOrder order, MemoryScope scope);

private:
  // Each is none, `released_to_group`, or that and `released_to_device`.
  struct Synchronisation {
    Stamp acquired = 0;
    Stamp fenced = 0; // What its next atomic store releases to.
    bool has_read_atomic = false;
  };
  struct Noted {
    Stamp* where;
    Stamp stamp;
  };

  static Stamp load(const Stamp* where) { return __atomic_load_n(where, __ATOMIC_SEQ_CST); }
  // Between threads this is a full fence, so of two racing accesses at least one sees the other.
  template <bool IsLocal = false>
  static bool replace(const Clock& clock, Stamp* where, Stamp& old, Stamp with) {
    if (!IsLocal && clock.is_contended)
      return __atomic_compare_exchange_n(where, &old, with, false, __ATOMIC_SEQ_CST,
                                         __ATOMIC_SEQ_CST);
    __atomic_store_n(where, with, __ATOMIC_RELAXED);
    return true;
  }
  bool is_own(Stamp old, Stamp mine) const { return ((old ^ mine) & identity_) == 0; }
  bool is_in_group(Stamp old) const { return (old ^ group_) >> format_.group == 0; }
  bool is_ordered(const Clock& clock, Stamp old, Stamp mine) const;
  void release(Who who, Stamp flags);

  const StampFormat format_;
  const Stamp identity_; // All but the place.
  const Stamp last_epoch_;
  Stamp group_ = 0;
  std::array<Clock, 3> clocks_;

  // Only for a kernel that synchronises.
  std::vector<Synchronisation> items_;
  Stamp acquired_by_group_ = 0;
  std::vector<Noted> unreleased_; // In the order of time.
  std::size_t before_barrier_ = 0;
};

} // namespace clforge::device::checks
