#include "device/api/memory.hpp"

#include <bit>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

Part range_of(const Command& command, cl_mem handle, const char* name, size_t offset,
              const char* offset_name, size_t size) {
  const auto buffer = as_buffer(command.use(handle, name), name);
  return {buffer, name, buffer_range(*buffer, name, offset, offset_name, size)};
}

core::Region host_range(const void* ptr, size_t size) {
  require_pointer(ptr, "ptr");
  return core::Region::flat(ptr, size);
}

// One side of a rectangular transfer. Its arguments' names start with `side`.
struct Rectangle {
  Rectangle(const char* side, const size_t* origin, const size_t* region, size_t row_pitch,
            size_t slice_pitch)
      : side(side), extent(read_region(region)) {
    require(origin != nullptr, CL_INVALID_VALUE, "`{}_origin` must not be null", side);
    pitches.row = row_pitch == 0 ? extent[0] : row_pitch;
    require(pitches.row >= extent[0], CL_INVALID_VALUE,
            "`{}_row_pitch` is {}, less than `region[0]` ({})", side, row_pitch, extent[0]);
    const std::size_t slice = core::saturating_multiply(pitches.row, extent[1]);
    pitches.slice = slice_pitch == 0 ? slice : slice_pitch;
    require(slice_pitch == 0 || (slice_pitch >= slice && slice_pitch % pitches.row == 0),
            CL_INVALID_VALUE,
            "`{}_slice_pitch` is {}, and must be a multiple of the row pitch ({}) that holds "
            "`region[1]` ({}) rows",
            side, slice_pitch, pitches.row, extent[1]);
    offset = pitches.offset({origin[0], origin[1], origin[2]});
    end = core::saturating_add(offset, pitches.reach(extent));
  }

  Part of(const Command& command, cl_mem handle, const char* name) const {
    const auto buffer = as_buffer(command.use(handle, name), name);
    require(end <= buffer->size, CL_INVALID_VALUE,
            "`region` at `{}_origin` reaches byte {} of `{}`, which holds {}", side, end, name,
            buffer->size);
    return {buffer, name, {buffer->data() + offset, extent, pitches}};
  }

  core::Region of_host(const void* ptr) const {
    require_pointer(ptr, "ptr");
    require(end <= PTRDIFF_MAX, CL_INVALID_VALUE,
            "`region` at `host_origin` reaches past the end of the address space");
    return core::Region::at(static_cast<const std::byte*>(ptr) + offset, extent, pitches);
  }

  const char* side;
  core::Triple extent;
  core::Pitches pitches;
  std::size_t offset;
  std::size_t end;
};

} // namespace

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* ptr, cl_uint wait_count, const cl_event* wait_list,
                           cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part part = range_of(command, buffer, "buffer", offset, "offset", size);
    submit_read(command, CL_COMMAND_READ_BUFFER, part, host_range(ptr, size), blocking);
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void* ptr, cl_uint wait_count,
                            const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part part = range_of(command, buffer, "buffer", offset, "offset", size);
    submit_write(command, CL_COMMAND_WRITE_BUFFER, host_range(ptr, size), part, blocking);
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem src_buffer, cl_mem dst_buffer,
                           size_t src_offset, size_t dst_offset, size_t size, cl_uint wait_count,
                           const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part from = range_of(command, src_buffer, "src_buffer", src_offset, "src_offset", size);
    const Part to = range_of(command, dst_buffer, "dst_buffer", dst_offset, "dst_offset", size);
    require(size != 0, CL_INVALID_VALUE, "`size` must not be 0");
    submit_copy(command, CL_COMMAND_COPY_BUFFER, from, to);
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint wait_count,
                           const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part part = range_of(command, buffer, "buffer", offset, "offset", size);
    require_pointer(pattern, "pattern");
    require(std::has_single_bit(pattern_size) && pattern_size <= 128, CL_INVALID_VALUE,
            "`pattern_size` is {}, and must be a power of two up to 128", pattern_size);
    require(offset % pattern_size == 0 && size % pattern_size == 0, CL_INVALID_VALUE,
            "`offset` ({}) and `size` ({}) must be multiples of `pattern_size` ({})", offset, size,
            pattern_size);
    submit_fill(command, CL_COMMAND_FILL_BUFFER, part,
                {static_cast<const std::byte*>(pattern), pattern_size});
  });
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags map_flags, size_t offset, size_t size, cl_uint wait_count,
                         const cl_event* wait_list, cl_event* event, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part part = range_of(command, buffer, "buffer", offset, "offset", size);
    require(size != 0, CL_INVALID_VALUE, "`size` must not be 0");
    return submit_map(command, CL_COMMAND_MAP_BUFFER, part, map_flags, blocking);
  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t* buffer_origin, const size_t* host_origin,
                               const size_t* region, size_t buffer_row_pitch,
                               size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void* ptr, cl_uint wait_count,
                               const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Rectangle from("buffer", buffer_origin, region, buffer_row_pitch, buffer_slice_pitch);
    const Rectangle to("host", host_origin, region, host_row_pitch, host_slice_pitch);
    const Part part = from.of(command, buffer, "buffer");
    submit_read(command, CL_COMMAND_READ_BUFFER_RECT, part, to.of_host(ptr), blocking);
  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t* buffer_origin, const size_t* host_origin,
                                const size_t* region, size_t buffer_row_pitch,
                                size_t buffer_slice_pitch, size_t host_row_pitch,
                                size_t host_slice_pitch, const void* ptr, cl_uint wait_count,
                                const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Rectangle to("buffer", buffer_origin, region, buffer_row_pitch, buffer_slice_pitch);
    const Rectangle from("host", host_origin, region, host_row_pitch, host_slice_pitch);
    const Part part = to.of(command, buffer, "buffer");
    submit_write(command, CL_COMMAND_WRITE_BUFFER_RECT, from.of_host(ptr), part, blocking);
  });
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t* src_origin, const size_t* dst_origin,
                               const size_t* region, size_t src_row_pitch, size_t src_slice_pitch,
                               size_t dst_row_pitch, size_t dst_slice_pitch, cl_uint wait_count,
                               const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part from = Rectangle("src", src_origin, region, src_row_pitch, src_slice_pitch)
                          .of(command, src_buffer, "src_buffer");
    const Part to = Rectangle("dst", dst_origin, region, dst_row_pitch, dst_slice_pitch)
                        .of(command, dst_buffer, "dst_buffer");
    require(from.memory != to.memory || from.region.pitches.row == to.region.pitches.row ||
                from.region.pitches.slice == to.region.pitches.slice,
            CL_INVALID_VALUE,
            "`src_buffer` is `dst_buffer`, so the row pitches or the slice pitches must be equal");
    submit_copy(command, CL_COMMAND_COPY_BUFFER_RECT, from, to);
  });
}
