#include "device/api/memory.hpp"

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
  command.submit(type, [from, to] { core::copy(from.region, to); }, blocks);
}

void api::submit_write(const Command& command, cl_command_type type, const core::Region& from,
                       const Part& to, bool blocks) {
  require_host_may_write(to);
  command.submit(type, [from, to] { core::copy(from, to.region); }, blocks);
}

void api::submit_copy(const Command& command, cl_command_type type, const Part& from,
                      const Part& to) {
  if (from.memory->shares_storage_with(*to.memory) && core::overlap(from.region, to.region))
    refuse(CL_MEM_COPY_OVERLAP,
           "the part of {} that is read overlaps the part of {} that is written", from.name.text(),
           to.name.text());
  command.submit(type, [from, to] { core::copy(from.region, to.region); });
}

void api::submit_fill(const Command& command, cl_command_type type, const Part& part,
                      std::span<const std::byte> pattern) {
  command.submit(type, [part, pattern = std::vector(pattern.begin(), pattern.end())] {
    core::fill(part.region, pattern);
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
  if (map_flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION))
    require_host_may_write(part);
  command.submit(type, [held = part.memory] {}, blocks);
  part.memory->add_mapping(part.region.start);
  return part.region.start;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memobj, void* mapped_ptr,
                               cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const auto memory = command.use(memobj, "memobj");
    require(memory->remove_mapping(mapped_ptr), CL_INVALID_VALUE,
            "`mapped_ptr` did not come from mapping `memobj`, or has been unmapped already");
    command.submit(CL_COMMAND_UNMAP_MEM_OBJECT, [memory] {});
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
    for (cl_uint i = 0; i < num_mem_objects; ++i)
      command.use(mem_objects[i], {"mem_objects", i});
    command.submit(CL_COMMAND_MIGRATE_MEM_OBJECTS, {});
  });
}
