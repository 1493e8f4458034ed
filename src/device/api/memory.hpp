#pragma once

// The rules that buffers and images share.

#include "device/api/command.hpp"
#include "device/core/memory.hpp"

namespace clforge::device::api {

using SharedMemory = std::shared_ptr<core::Memory>;

void require_valid_flags(cl_mem_flags flags);
// The flags of a new object with storage of its own, checked against `host_ptr`.
cl_mem_flags own_flags(cl_mem_flags flags, const void* host_ptr);
// The flags of a sub-buffer or an image of `parent`, with those that it inherits.
cl_mem_flags view_flags(cl_mem_flags flags, const core::Memory& parent);
// There are no properties of memory objects, so only an empty list is good.
std::vector<cl_mem_properties> memory_properties(const cl_mem_properties* properties);

// These refuse an object of the other sort.
SharedMemory as_buffer(SharedMemory memory, Name name);
std::shared_ptr<core::Image> as_image(const SharedMemory& memory, Name name);

// The bytes of a buffer, which must lie inside it.
core::Region buffer_range(const core::Memory& buffer, Name name, std::size_t offset,
                          const char* offset_name, std::size_t size);

// A triple of the application's. A region's sides must not be 0.
core::Triple read_origin(const size_t* origin, const char* name);
core::Triple read_region(const size_t* region);

// A box of a memory object, for a command that holds the object until it has run.
struct Part {
  SharedMemory memory;
  Name name;
  core::Region region;
};

// The commands that move bytes. They check the host's access flags, and that a copy's two sides
// are apart.
void submit_read(const Command& command, cl_command_type type, const Part& from,
                 const core::Region& to, bool blocks);
void submit_write(const Command& command, cl_command_type type, const core::Region& from,
                  const Part& to, bool blocks);
void submit_copy(const Command& command, cl_command_type type, const Part& from, const Part& to);
void submit_fill(const Command& command, cl_command_type type, const Part& part,
                 std::span<const std::byte> pattern);
void* submit_map(const Command& command, cl_command_type type, const Part& part,
                 cl_map_flags map_flags, bool blocks);

} // namespace clforge::device::api
