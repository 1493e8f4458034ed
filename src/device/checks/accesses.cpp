// The whole of what is checked at an access to memory. `finds_nothing` only says where it can
// be skipped.

#include "device/checks/checker.hpp"

#include <algorithm>
#include <utility>

namespace clforge::device::checks {
namespace {

using Problem = Fault::Problem;

// No memory lies below this address.
constexpr std::uintptr_t null_reach = 1 << 16;

std::uintptr_t address_of(const std::byte* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

} // namespace

Checker::Target Checker::place_in(std::uint32_t variable, Who who, const std::byte* pointer) const {
  const Object& object = objects_[variable];
  const std::uint64_t position = address_of(pointer) - address_of(object.begin);
  return {&object, variable, position, position - item_of(who) * object.row_stride};
}

// Only a pointer that has left its variable needs remembering.
void Checker::escape(Who who, std::uint32_t variable, const std::byte* pointer) {
  if (variable >= first_variable &&
      place_in(variable, who, pointer).offset > objects_[variable].size)
    strays_[address_of(pointer) % strays_.size()] = {pointer, variable};
}

std::uint32_t Checker::variable_of(Who who, const std::byte* pointer) const {
  const auto& [stray, owner] = strays_[address_of(pointer) % strays_.size()];
  std::uint32_t found = stray == pointer ? owner : null_variable;
  for (const std::uint32_t variable : escaping_)
    if (objects_[variable].begin &&
        place_in(variable, who, pointer).offset <= objects_[variable].size) {
      if (found != null_variable)
        return any_variable;
      found = variable;
    }
  return found == null_variable ? any_variable : found;
}

Checker::Target Checker::locate(Who who, What what, const std::byte* pointer, std::uint64_t size,
                                Access access) {
  if (what.variable() == excused_variable)
    return {};
  Target target = place_in(what.variable(), who, pointer);
  const auto allows = [&](const Object& object) {
    return writes(access) ? object.may_write() : object.may_read();
  };
  if (what.variable() == any_variable)
    for (const std::uint32_t variable : escaping_)
      if (const Target other = place_in(variable, who, pointer);
          fits(other.offset, size, other.object->size) &&
          (target.variable == any_variable || !allows(*target.object)))
        target = other;

  const Object& object = *target.object;
  const auto fail = [&](Problem problem) {
    Fault fault = fault_at(problem, who, access, target, size);
    fault.detail = what.alignment();
    if (launch_.checks.bounds && !std::exchange(has_left_member_, false))
      report(fault);
  };
  if (!fits(target.offset, size, object.size)) {
    fail(object.begin                                                          ? Problem::outside
         : target.variable != any_variable || address_of(pointer) < null_reach ? Problem::null
                                                                               : Problem::stray);
    stop_if_runaway();
    return {};
  }
  if (!allows(object)) {
    fail(Problem::forbidden);
    if (writes(access))
      return {};
  }
  if (target.offset % what.alignment() != 0) {
    fail(Problem::misaligned);
    if (is_atomic(access))
      return {};
  }
  if (object.buffer && std::any_of(object.buffer->mappings.begin(), object.buffer->mappings.end(),
                                   [&](const Mapping& mapping) {
                                     return mapping.forbids(pointer, size, writes(access));
                                   }))
    fail(Problem::mapped);
  return target;
}

// `value` is what a plain write is about to store.
void Checker::note(Who who, const Target& target, std::uint64_t size, Access access,
                   const std::byte* value) {
  const Object& object = *target.object;
  if (!(object.history.kept & bit_of(access)))
    return;
  const unsigned shift = object.history.granule_shift;
  const std::uint64_t end = target.offset + size;
  bool is_reported = false;
  for (std::uint64_t granule = target.offset >> shift; granule << shift < end; ++granule) {
    const auto conflicts = races_.note(*object.clock, object.history, access, granule, who);
    for (std::size_t i = 0; i < conflicts.count && !is_reported; ++i) {
      const Conflict& conflict = conflicts.all[i];
      const std::uint64_t from = std::max(conflict.offset, target.offset);
      const bool is_same_value =
          value && conflict.access == Access::write &&
          std::memcmp(object.begin + from, value + (from - target.offset),
                      std::min(conflict.offset + (1U << shift), end) - from) == 0;
      if (is_same_value && !launch_.checks.same_value)
        continue;
      Fault fault =
          fault_at(is_same_value ? Problem::same_value : Problem::race, who, access, target, size);
      fault.other = side_of(conflict.stamp, format_.group_of(conflict.stamp), conflict.access);
      fault.detail = object.alias;
      if (const std::uint64_t element = map_.variables[target.variable].elements.size;
          size > element && !object.image) {
        fault.offset = static_cast<std::int64_t>(from / element * element);
        fault.size = element;
      }
      // Whichever came first, the finding is at the read, if that is surely of this variable.
      if (!writes(conflict.access) && object.alias == null_variable &&
          (fault.other->item != fault.side.item || fault.other->group != group_))
        std::swap(fault.side, *fault.other);
      report(fault);
      is_reported = !is_same_value;
    }
  }
}

Source Checker::nothing(std::uint64_t size) {
  scratch_.assign(size + no_shadow.size(), std::byte{0});
  scratch_shadow_.assign(size, shadow_excused);
  void* aligned = scratch_.data();
  std::size_t room = scratch_.size();
  return {static_cast<std::byte*>(std::align(no_shadow.size(), size, aligned, room)),
          scratch_shadow_.data()};
}

Source Checker::read_carefully(Who who, What what, std::byte* pointer, std::uint64_t size,
                               Access access) {
  const Target target = locate(who, what, pointer, size, access);
  if (!target.object)
    return nothing(size);
  note(who, target, size, access);
  return {pointer, shadow_of(who, target, size)};
}

void Checker::write_carefully(Who who, What what, std::byte* pointer, Source from,
                              std::uint64_t size, Access access) {
  if (const Target target = locate(who, what, pointer, size, access); target.object)
    store(who, target, from, size, access);
}

void Checker::store(Who who, const Target& target, Source from, std::uint64_t size, Access access) {
  note(who, target, size, access, access == Access::write ? from.data : nullptr);
  std::memmove(target.object->begin + target.position, from.data, size);
  set_shadow(who, target, from.shadow, size, access);
}

// Both sides are located first, so that a wild size takes no memory.
Checker::Copied Checker::transfer(Who who, What to_what, std::byte* to, What from_what,
                                  std::byte* from, std::uint64_t size, Access read) {
  if (size == 0)
    return {};
  const auto write = static_cast<Access>(static_cast<unsigned>(read) + 1);
  const Copied copied = {locate(who, from_what, from, size, read),
                         locate(who, to_what, to, size, write)};
  if (copied.from.object)
    note(who, copied.from, size, read);
  if (copied.to.object)
    store(who, copied.to,
          copied.from.object ? Source{from, shadow_of(who, copied.from, size)} : nothing(size),
          size, write);
  return copied;
}

void Checker::fill(Who who, What what, std::byte* to, int byte, std::uint64_t size) {
  if (size == 0)
    return;
  if (const Target target = locate(who, what, to, size, Access::write); target.object) {
    std::byte* bytes = nothing(size).data;
    std::memset(bytes, byte, size);
    store(who, target, {bytes, nullptr}, size, Access::write);
  }
}

Source Checker::atomic_carefully(Who who, What what, std::byte* pointer, AtomicAction action,
                                 MemoryOrder order, MemoryScope scope) {
  const bool stores = action != AtomicAction::load && action != AtomicAction::compare;
  const bool reads = action != AtomicAction::store && action != AtomicAction::initialize;
  const Access access = action == AtomicAction::initialize ? Access::write
                        : stores                           ? Access::atomic_write
                                                           : Access::atomic_read;
  const std::uint64_t size = what.size();
  // Whether it will store is not known yet, and it must not where that is forbidden.
  const Target target = locate(who, what, pointer, size,
                               action == AtomicAction::compare ? Access::atomic_write : access);
  if (!target.object)
    return nothing(size);
  races_.atomic(who, reads, false, order, scope);
  note(who, target, size, access);
  if (access == Access::atomic_write || action == AtomicAction::compare)
    races_.atomic(who, false, true, order, scope);

  const std::uint8_t* shadow = reads ? shadow_of(who, target, size) : no_shadow.data();
  if (!all_are<0>(shadow, shadow_set, size) && action != AtomicAction::load) {
    if (action != AtomicAction::exchange)
      use(who, Use::atomic, {shadow, size});
    const std::uint8_t origin = *std::max_element(shadow, shadow + size);
    scratch_shadow_.assign(size, action == AtomicAction::exchange ? origin : shadow_excused);
    shadow = scratch_shadow_.data();
  }
  if (action != AtomicAction::load)
    set_shadow(who, target, nullptr, size, access);
  return {pointer, shadow};
}

// An array that is itself outside the variable is left for the access to report.
void Checker::member(Who who, What what, const std::byte* pointer, const std::byte* begin,
                     std::uint32_t member, Access access) {
  const std::uint64_t offset = address_of(pointer) - address_of(begin);
  if (member == 0 || fits(offset, what.size(), map_.members[member].size))
    return;
  Target target = place_in(what.variable(), who, pointer);
  const std::uint64_t start = target.offset - offset;
  if (!fits(start, map_.members[member].size, target.object->size) &&
      !fits(target.offset, what.size(), target.object->size))
    return;
  has_left_member_ = !fits(target.offset, what.size(), target.object->size);
  target.offset = offset;
  Fault fault = fault_at(Problem::outside_member, who, access, target, what.size());
  fault.member_offset = static_cast<std::int64_t>(start);
  fault.detail = member;
  report(fault);
}

void Checker::vector(Who who, What what, const std::byte* pointer, Access access) {
  const Target target = place_in(what.variable(), who, pointer);
  if (target.offset % what.alignment() == 0 || target.offset >= target.object->size)
    return;
  Fault fault = fault_at(Problem::misaligned, who, access, target, what.size());
  fault.detail = what.alignment();
  report(fault);
}

void Checker::component(Who who, std::int64_t index, std::uint64_t count) {
  Fault fault = fault_of(Problem::outside_vector, who);
  fault.offset = index;
  fault.detail = count;
  report(fault);
}

} // namespace clforge::device::checks
