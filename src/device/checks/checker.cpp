#include "device/checks/checker.hpp"

#include <algorithm>

namespace clforge::device::checks {
namespace {

// A loop that runs off an array reads zeros for ever.
constexpr std::uint64_t runaway_faults = 1 << 24;

Races::Memory memory_of(Space space) {
  return space == Space::local   ? Races::local
         : space == Space::image ? Races::image
                                 : Races::global;
}

} // namespace

Checker::Checker(Launch& launch, const clforge_work_item& group, std::span<const clforge_u64> slots)
    : launch_(launch), map_(launch.map), format_(launch.format),
      group_size_(group.local_size[0] * group.local_size[1] * group.local_size[2]),
      objects_(launch.objects), windows_(objects_.size()),
      races_(format_, launch.is_shared(), map_.synchronises, group_size_),
      local_memory_(reinterpret_cast<std::byte*>(group.local_memory), group.local_memory_size),
      local_shadow_(zeros<std::uint8_t>(launch.checks.uninitialized ? local_memory_.size() : 0)),
      origins_(1) {
  const bool has_shadows = launch.checks.uninitialized;
  const std::size_t rows =
      map_.row_stride * (group_size_ - 1) + (has_shadows ? 2 : 1) * map_.private_size;
  private_allocation_ = zeros<std::byte>(rows, Touched::sparsely);
  private_memory = private_allocation_.get();
  private_rows_ = {private_memory, rows};
  windows = windows_.data();

  for (std::uint32_t i = first_variable; i < objects_.size(); ++i) {
    const Variable& variable = map_.variables[i];
    Object& object = objects_[i];
    if (variable.storage == Variable::Storage::private_row) {
      object.begin = private_memory + variable.position;
      object.row_stride = map_.row_stride;
      if (has_shadows)
        object.shadow = reinterpret_cast<std::uint8_t*>(object.begin + map_.private_size);
    } else if (variable.space == Space::local) {
      const std::uint64_t offset = variable.storage == Variable::Storage::argument
                                       ? slots[variable.position]
                                       : variable.position;
      object.begin = local_memory_.data() + offset;
      if (has_shadows)
        object.shadow = local_shadow_.get() + offset;
      if (launch.checks.races)
        object.history =
            History::make(variable.accesses, variable.granule_shift, object.size, local_stamps_);
    }
    if (object.history.kept != 0)
      object.clock = &races_.clock(memory_of(object.space));
    if ((!object.buffer || object.buffer->mappings.empty()) &&
        !(object.clock && map_.synchronises)) {
      object.readable = object.may_read() ? object.size : 0;
      object.writable = object.may_write() ? object.size : 0;
    }
    if (object.space == Space::local && object.shadow &&
        object.history.kept == (bit_of(Access::read) | bit_of(Access::write)))
      object.plain_granule = 1U << object.history.granule_shift;
    windows_[i].begin = object.begin;
    if (!object.clock && !object.marks && !object.shadow && object.row_stride == 0)
      windows_[i] = {object.begin, object.readable, object.writable};
    if (variable.escapes)
      escaping_.push_back(i);
  }
}

Checker::~Checker() {
  for (const auto& [key, tally] : tallies_)
    tally.entry->count += tally.count;
}

void Checker::use_addresses(std::byte* const* addresses) {
  for (std::size_t i = first_variable; i < objects_.size(); ++i)
    if (map_.variables[i].storage == Variable::Storage::program)
      windows_[i].begin = objects_[i].begin = addresses[map_.variables[i].position];
}

// Unset memory holds zeros, so that a faulty kernel does the same on each run.
void Checker::start_group(const clforge_work_item& group) {
  const clforge_u64* id = group.group_id;
  group_ = id[0] + group.group_count[0] * (id[1] + group.group_count[1] * id[2]);
  races_.start_group(group_);
  if (launch_.checks.uninitialized && !local_memory_.empty()) {
    std::memset(local_memory_.data(), 0, local_memory_.size());
    std::memset(local_shadow_.get(), shadow_unset, local_memory_.size());
  }
}

Fault::Side Checker::side_of(Stamp stamp, std::uint64_t group, Access access) const {
  const std::uint64_t item = format_.item_of(stamp);
  return {format_.place(stamp), group, item == format_.copier() ? Fault::Side::no_item : item,
          access};
}

Fault Checker::fault_of(Fault::Problem problem, Who who, Access access) const {
  return {.problem = problem, .side = side_of(who, group_, access)};
}

Fault Checker::fault_at(Fault::Problem problem, Who who, Access access, const Target& target,
                        std::uint64_t size) const {
  Fault fault = fault_of(problem, who, access);
  fault.variable = target.variable;
  fault.offset = static_cast<std::int64_t>(target.offset);
  fault.size = size;
  fault.extent = objects_[target.variable].size;
  place_in_image(fault);
  return fault;
}

void Checker::report(const Fault& fault) {
  const Key key = {fault.side.place, fault.other ? fault.other->place : 0,
                   std::uint64_t{fault.variable} << 8 | static_cast<unsigned>(fault.problem)};
  auto at = tallies_.find(key);
  if (at == tallies_.end())
    at = tallies_.emplace(key, Tally{&launch_.log.entry_for(fault)}).first;
  ++at->second.count;
  if (fault.side.item != last_faulty_.item || fault.side.group != last_faulty_.group)
    faults_in_a_row_ = 0;
  last_faulty_ = fault.side;
}

// Its callers hold nothing that needs destroying.
void Checker::stop_if_runaway() {
  if (++faults_in_a_row_ < runaway_faults)
    return;
  report({.problem = Fault::Problem::runaway, .side = last_faulty_, .detail = runaway_faults});
  launch_.has_run_away = true;
  abandon();
}

} // namespace clforge::device::checks
