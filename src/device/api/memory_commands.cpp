#include "device/api/memory.hpp"
#include "device/report/report.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

void require_host_may_read(const Part& part) {
  if (part.memory->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS))
    refuse(CL_INVALID_OPERATION,
           "the host may not read {}, which has CL_MEM_HOST_WRITE_ONLY or CL_MEM_HOST_NO_ACCESS",
           part.name.text());
}

void require_host_may_write(const Part& part) {
  if (part.memory->flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS))
    refuse(CL_INVALID_OPERATION,
           "the host may not write {}, which has CL_MEM_HOST_READ_ONLY or CL_MEM_HOST_NO_ACCESS",
           part.name.text());
}

// When a command runs.
void check_not_mapped(const Part& part, bool is_write) {
  if (report::checks().bounds && part.memory->is_forbidden_by_mapping(part.region, is_write))
    report::finding(
        {.kind = "invalid-access",
         .message = fmt::format("a command {} a part of its {} while the host has it mapped",
                                is_write ? "writes" : "reads", part.name.text()),
         .rule = is_write ? "write-while-mapped" : "read-while-mapped",
         .hint = "enqueue clEnqueueUnmapMemObject first"});
}

} // namespace

core::Region api::buffer_range(const core::Memory& buffer, Name name, std::size_t offset,
                               const char* offset_name, std::size_t size) {
  if (core::saturating_add(offset, size) > buffer.size)
    refuse(CL_INVALID_VALUE, "{} bytes at `{}` {} reach past the end of {}, which holds {}", size,
           offset_name, offset, name.text(), buffer.size);
  return core::Region::flat(buffer.data() + offset, size);
}

core::Triple api::read_origin(const size_t* origin, const char* name) {
  require_pointer(origin, name);
  return {origin[0], origin[1], origin[2]};
}

core::Triple api::read_region(const size_t* region) {
  const core::Triple sides = read_origin(region, "region");
  for (std::size_t i = 0; i < sides.size(); ++i)
    require(sides[i] != 0, CL_INVALID_VALUE, "`region[{}]` is 0, and must be at least 1", i);
  return sides;
}

void api::submit_read(const Command& command, cl_command_type type, const Part& from,
                      const core::Region& to, bool blocks) {
  require_host_may_read(from);
  command.submit(
      type,
      [from, to] {
        check_not_mapped(from, false);
        core::copy(from.region, to);
      },
      blocks);
}

void api::submit_write(const Command& command, cl_command_type type, const core::Region& from,
                       const Part& to, bool blocks) {
  require_host_may_write(to);
  command.submit(
      type,
      [from, to] {
        check_not_mapped(to, true);
        core::copy(from, to.region);
        to.memory->mark(to.region, true);
      },
      blocks);
}

void api::submit_copy(const Command& command, cl_command_type type, const Part& from,
                      const Part& to) {
  if (from.memory->shares_storage_with(*to.memory) && core::overlap(from.region, to.region))
    refuse(CL_MEM_COPY_OVERLAP,
           "the part of {} that is read overlaps the part of {} that is written", from.name.text(),
           to.name.text());
  command.submit(type, [from, to] {
    check_not_mapped(from, false);
    check_not_mapped(to, true);
    core::copy(from.region, to.region);
    to.memory->copy_marks(*from.memory, from.region, to.region);
  });
}

void api::submit_fill(const Command& command, cl_command_type type, const Part& part,
                      std::span<const std::byte> pattern) {
  command.submit(type, [part, pattern = std::vector(pattern.begin(), pattern.end())] {
    check_not_mapped(part, true);
    core::fill(part.region, pattern);
    part.memory->mark(part.region, true);
  });
}

void* api::submit_map(const Command& command, cl_command_type type, const Part& part,
                      cl_map_flags map_flags, bool blocks) {
  require(map_flags == CL_MAP_WRITE_INVALIDATE_REGION ||
              !(map_flags & ~cl_map_flags{CL_MAP_READ | CL_MAP_WRITE}),
          CL_INVALID_VALUE,
          "`map_flags` {:#x} must be CL_MAP_READ, CL_MAP_WRITE, both, or "
          "CL_MAP_WRITE_INVALIDATE_REGION alone",
          map_flags);
  if (map_flags & CL_MAP_READ)
    require_host_may_read(part);
  const bool is_for_writing = (map_flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0;
  if (is_for_writing)
    require_host_may_write(part);
  const auto mapping = part.memory->add_mapping(part.region, is_for_writing);
  try {
    // What the host then writes cannot be seen, so all of it counts as set.
    command.submit(
        type,
        [part, mapping, is_for_writing] {
          part.memory->set_in_force(mapping, true);
          if (is_for_writing)
            part.memory->mark(part.region, true);
        },
        blocks);
  } catch (...) {
    part.memory->remove_mapping(part.region.start);
    throw;
  }
  return part.region.start;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memobj, void* mapped_ptr,
                               cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const auto memory = command.use(memobj, "memobj");
    const auto mapping = memory->remove_mapping(mapped_ptr);
    require(mapping != nullptr, CL_INVALID_VALUE,
            "`mapped_ptr` did not come from mapping `memobj`, or has been unmapped already");
    command.submit(CL_COMMAND_UNMAP_MEM_OBJECT,
                   [memory, mapping] { memory->set_in_force(mapping, false); });
  });
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint num_mem_objects,
                                  const cl_mem* mem_objects, cl_mem_migration_flags flags,
                                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    require(num_mem_objects != 0, CL_INVALID_VALUE, "`num_mem_objects` must not be 0");
    require_pointer(mem_objects, "mem_objects");
    constexpr cl_mem_migration_flags known =
        CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    require(!(flags & ~known), CL_INVALID_VALUE,
            "`flags` has the bits {:#x}, which are no CL_MIGRATE_ flags", flags & ~known);
    std::vector<std::shared_ptr<core::Memory>> objects;
    objects.reserve(num_mem_objects);
    for (cl_uint i = 0; i < num_mem_objects; ++i)
      objects.push_back(command.use(mem_objects[i], {"mem_objects", i}));
    command.submit(CL_COMMAND_MIGRATE_MEM_OBJECTS, [objects, flags] {
      if (flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)
        for (const auto& memory : objects)
          memory->mark(core::Region::flat(memory->data(), memory->size), false);
    });
  });
}
