#pragma once

// Checks the work-groups that one thread runs. Instrumented code calls it through entry_points.cpp.
// Its parts are in checker.cpp (work-groups and faults), accesses.cpp, shadows.cpp, images.cpp and
// collectives.cpp.

#include "device/checks/launch.hpp"

#include <cstring>
#include <functional>
#include <unordered_map>

namespace clforge::device::checks {

inline constexpr std::array<std::uint8_t, largest_type_size> no_shadow = {};

class Checker : public Context {
public:
  // `group` is any work-item of a work-group of the shape that this will see. `slots` has the
  // offsets of `local` arguments.
  Checker(Launch& launch, const clforge_work_item& group, std::span<const clforge_u64> slots);
  Checker(const Checker&) = delete;
  Checker& operator=(const Checker&) = delete;
  ~Checker();

  // Before each run of code, with its `addresses_symbol`.
  void use_addresses(std::byte* const* addresses);
  std::span<std::byte> private_rows() const { return private_rows_; }
  // Leaves the kernel's code for good.
  std::function<void()> abandon;

  void start_group(const clforge_work_item& group);
  void end_group();
  // All work-items of a work-group are at one barrier.
  void pass_barrier(unsigned word);
  // `words` says where each member is, from work-item `first` on.
  void open_barrier(std::size_t first, std::span<const unsigned> words, bool is_of_sub_group);

  // A faulty read gives zeros, and a faulty write does nothing. `Size` is that of `what`, or 0.
  template <unsigned Size>
  Source read(Who who, What what, std::byte* pointer) {
    if (finds_nothing<Size, Access::read>(who, what, pointer)) [[likely]]
      return {pointer, no_shadow.data()};
    return read_carefully(who, what, pointer, what.size(), Access::read);
  }

  // `shadow` is null if the value is surely set.
  template <unsigned Size>
  void write(Who who, What what, std::byte* pointer, const std::byte* value,
             const std::uint8_t* shadow) {
    const std::uint64_t size = Size != 0 ? Size : what.size();
    if ((shadow && !all_are<Size>(shadow, shadow_set, size)) ||
        !finds_nothing<Size, Access::write>(who, what, pointer)) [[unlikely]]
      return write_carefully(who, what, pointer, {const_cast<std::byte*>(value), shadow}, size,
                             Access::write);
    const Object& object = objects_[what.variable()];
    const std::uint64_t position = pointer - object.begin;
    std::memcpy(pointer, value, size);
    if (object.shadow)
      std::memset(object.shadow + position, shadow_set, size);
    else if (object.marks)
      std::memset(object.marks + position, SetBytes::set, size);
  }

  // Local memory takes most of the accesses of the kernels that use it. These two do the usual
  // ones, of one granule with its own alignment, in fewer steps, and are false for all others.
  template <unsigned Size>
  [[gnu::always_inline]] bool read_local(Who who, What what, const std::byte* pointer) {
    const std::uint8_t* shadow = note_local<Size, Access::read>(who, what, pointer);
    return shadow && all_are<Size>(shadow, shadow_set, Size);
  }

  template <unsigned Size>
  [[gnu::always_inline]] bool write_local(Who who, What what, std::byte* pointer,
                                          const std::byte* value, const std::uint8_t* shadow) {
    std::uint8_t* kept = note_local<Size, Access::write>(who, what, pointer);
    if (!kept)
      return false;
    std::memcpy(pointer, value, Size);
    std::memcpy(kept, shadow ? shadow : no_shadow.data(), Size);
    return true;
  }

  void copy(Who who, What to_what, std::byte* to, What from_what, std::byte* from,
            std::uint64_t size) {
    transfer(who, to_what, to, from_what, from, size, Access::read);
  }
  void fill(Who who, What what, std::byte* to, int byte, std::uint64_t size);
  // Where the atomic function is to act, and the shadow of what it finds there.
  Source atomic(Who who, What what, std::byte* pointer, AtomicAction action, MemoryOrder order,
                MemoryScope scope) {
    if (action == AtomicAction::update && !map_.synchronises && what.size() == 4 &&
        finds_nothing<4, Access::atomic_write>(who, what, pointer))
      return {pointer, no_shadow.data()};
    return atomic_carefully(who, what, pointer, action, order, scope);
  }
  void fence(Who who, MemoryOrder order, MemoryScope scope) { races_.fence(who, order, scope); }
  // An access that must lie within the array at `begin`.
  void member(Who who, What what, const std::byte* pointer, const std::byte* begin,
              std::uint32_t member, Access access);
  // A vector of which only components are accessed must be aligned all the same.
  void vector(Who who, What what, const std::byte* pointer, Access access);
  void component(Who who, std::int64_t index, std::uint64_t count);
  void divide_by_zero(Who who) { report(fault_of(Fault::Problem::division, who)); }

  // A pointer goes where its variable cannot follow, and comes back.
  void escape(Who who, std::uint32_t variable, const std::byte* pointer);
  std::uint32_t variable_of(Who who, const std::byte* pointer) const;

  // A private variable comes into being.
  void declare(Who who, std::uint32_t variable);
  // Turns the bytes of `shadow_unset` into the name of this read.
  void first_read(Who who, std::uint32_t variable, std::uint64_t offset,
                  std::span<std::uint8_t> shadow);
  void use(Who who, Use use, std::span<const std::uint8_t> shadow);

  // Gives the shadow of the colour that is read.
  const std::uint8_t* image(Who who, const ImageAccess& access);

  std::uint64_t async_copy(Who who, const AsyncCopy& copy);
  void wait(Who who, What what, std::byte* events, std::int64_t count);
  // All work-items must bring the same value to the barrier that follows.
  void agree(Who who, std::uint64_t value);

private:
  struct Target {
    const Object* object = nullptr; // Null if the access must not be made.
    std::uint32_t variable = 0;
    std::uint64_t position = 0; // From the start of the first work-item's copy.
    std::uint64_t offset = 0;
  };
  struct Copied {
    Target from, to;
  };
  struct Origin {
    Fault::Side read;
    std::uint32_t variable = 0;
    std::uint64_t offset = 0, size = 0; // Of the first element that was unset, or of less.
    std::uint64_t read_size = 0;
  };
  struct Key {
    bool operator==(const Key&) const = default;
    std::uint64_t place, other_place, variable_and_problem;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return (key.place * 1'000'003 + key.other_place) * 1'000'003 + key.variable_and_problem;
    }
  };
  struct Tally {
    Log::Entry* entry;
    std::uint64_t count = 0;
  };
  struct CopyCall {
    AsyncCopy arguments;
    Fault::Side first;
    std::uint64_t event;
  };
  struct PendingCopy {
    std::uint64_t event;
    Fault::Side side;
    std::vector<Copied> pieces;
    std::uint64_t piece_size;
  };

  static bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t limit) {
    return offset < limit && size <= limit - offset;
  }

  template <unsigned Size>
  static bool all_are(const std::uint8_t* bytes, std::uint8_t value, std::uint64_t size) {
    constexpr unsigned step = Size == 0 ? 1 : Size < 8 ? Size : 8;
    std::uint64_t wanted = 0;
    std::memset(&wanted, value, step);
    std::uint64_t differences = 0;
    for (std::uint64_t i = 0; i < size; i += step) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes + i, step);
      differences |= word ^ wanted;
    }
    return differences == 0;
  }

  template <Access Sort>
  [[gnu::always_inline]] bool note_simply(const Object& object, std::uint64_t offset,
                                          std::uint64_t size, Who who) {
    if (!(object.history.kept & bit_of(Sort)))
      return true;
    const unsigned shift = object.history.granule_shift;
    std::uint64_t granule = offset >> shift;
    do {
      if (!races_.note_simply<Sort>(*object.clock, object.history, granule, who))
        return false;
    } while (++granule << shift < offset + size);
    return true;
  }

  // Gives the access's shadow.
  template <unsigned Size, Access Sort>
  [[gnu::always_inline]] std::uint8_t* note_local(Who who, What what, const std::byte* pointer) {
    const Object& object = objects_[what.variable()];
    const std::uint64_t offset = pointer - object.begin;
    const bool is_usual = object.plain_granule == Size && offset % Size == 0 &&
                          offset / Size < object.readable / Size &&
                          races_.note_simply<Sort, true>(races_.clock(Races::local), object.history,
                                                         offset / Size, who);
    return is_usual ? object.shadow + offset : nullptr;
  }

  // Notes an access, and says whether it is one of the many that need no more.
  template <unsigned Size, Access Sort>
  [[gnu::always_inline]] bool finds_nothing(Who who, What what, const std::byte* pointer) {
    const std::uint64_t size = Size != 0 ? Size : what.size();
    const Object& object = objects_[what.variable()];
    const std::uint64_t position = pointer - object.begin;
    const std::uint64_t offset = position - item_of(who) * object.row_stride;
    if (!fits(offset, size, writes(Sort) ? object.writable : object.readable) ||
        (offset & (what.alignment() - 1)) != 0 || !note_simply<Sort>(object, offset, size, who))
      return false;
    return Sort == Access::write ||
           (size <= no_shadow.size() &&
            (!object.shadow || all_are<Size>(object.shadow + position, shadow_set, size)) &&
            (!object.marks || all_are<Size>(object.marks + position, SetBytes::set, size)));
  }

  std::uint64_t item_of(Who who) const { return who >> format_.item; }
  Fault::Side side_of(Stamp stamp, std::uint64_t group, Access access) const;
  Fault fault_of(Fault::Problem problem, Who who, Access access = Access::read) const;
  Fault fault_at(Fault::Problem problem, Who who, Access access, const Target& target,
                 std::uint64_t size) const;
  void report(const Fault& fault);
  void stop_if_runaway();

  Target place_in(std::uint32_t variable, Who who, const std::byte* pointer) const;
  Target locate(Who who, What what, const std::byte* pointer, std::uint64_t size, Access access);
  void note(Who who, const Target& target, std::uint64_t size, Access access,
            const std::byte* value = nullptr);
  Source read_carefully(Who who, What what, std::byte* pointer, std::uint64_t size, Access access);
  void store(Who who, const Target& target, Source from, std::uint64_t size, Access access);
  Copied transfer(Who who, What to_what, std::byte* to, What from_what, std::byte* from,
                  std::uint64_t size, Access read);
  void write_carefully(Who who, What what, std::byte* pointer, Source from, std::uint64_t size,
                       Access access);
  Source atomic_carefully(Who who, What what, std::byte* pointer, AtomicAction action,
                          MemoryOrder order, MemoryScope scope);
  Source nothing(std::uint64_t size);

  const std::uint8_t* shadow_of(Who who, const Target& target, std::uint64_t size);
  void set_shadow(Who who, const Target& target, const std::uint8_t* shadow, std::uint64_t size,
                  Access access);
  std::span<const std::uint8_t> unset_part(const Layout& layout,
                                           std::span<const std::uint8_t> shadow) const;
  void place_in_image(Fault& fault) const;

  void diverge(Fault::Problem problem, const Fault::Side& side, const Fault::Side& other,
               std::size_t present = 0, std::size_t members = 0);
  void compare_arguments(std::size_t first, std::size_t count, std::uint64_t place);
  void require_equal_copies();
  void complete_copies(std::uint64_t place);
  void start_copy(Who who, const AsyncCopy& copy, std::uint64_t event);

  Launch& launch_;
  const Map& map_;
  const StampFormat format_;
  const std::size_t group_size_;
  std::vector<Object> objects_;
  std::vector<Window> windows_;
  Races races_;
  std::uint64_t group_ = 0;

  std::span<std::byte> local_memory_;
  Zeros<std::uint8_t> local_shadow_;
  Zeros<std::byte> private_allocation_;
  std::span<std::byte> private_rows_;
  std::vector<Zeros<Stamp>> local_stamps_;
  std::vector<std::uint32_t> escaping_;
  std::array<std::pair<const std::byte*, std::uint32_t>, 61> strays_ = {};
  std::vector<std::byte> scratch_;
  std::vector<std::uint8_t> scratch_shadow_;

  std::vector<Origin> origins_; // By shadow byte.
  std::unordered_map<Key, std::uint8_t, KeyHash> origin_names_;
  std::unordered_map<Key, Tally, KeyHash> tallies_;
  bool has_left_member_ = false; // The access that follows has been reported.
  Fault::Side last_faulty_;
  std::uint64_t faults_in_a_row_ = 0;

  std::vector<std::uint64_t> agreed_; // By work-item. Empty unless the next barrier compares it.
  std::vector<CopyCall> copy_calls_;
  std::vector<std::size_t> copies_called_; // By work-item.
  std::vector<PendingCopy> pending_copies_;
  std::vector<std::uint64_t> awaited_;
  std::uint64_t last_event_ = 0;
  bool has_diverged_ = false;
};

} // namespace clforge::device::checks
