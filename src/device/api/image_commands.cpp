#include "device/api/image.hpp"

#include <array>
#include <cstring>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

const core::Image& image_in(const Part& part) {
  return static_cast<const core::Image&>(*part.memory);
}

builtins::PixelFormat format_of(const Part& part) {
  return {image_in(part).layout().channel_order, image_in(part).layout().channel_type};
}

Part box_of(const Command& command, cl_mem handle, const char* name, const size_t* origin,
            const char* origin_name, const size_t* region) {
  const auto image = as_image(command.use(handle, name), name);
  const core::Triple start = read_origin(origin, origin_name);
  const core::Triple pixels = read_region(region);
  const core::Triple extent = image->extent();
  for (std::size_t i = 0; i < extent.size(); ++i)
    require(core::saturating_add(start[i], pixels[i]) <= extent[i], CL_INVALID_VALUE,
            "`{0}[{1}]` ({2}) and `region[{1}]` ({3}) reach past `{4}`, an {5} whose size that way "
            "is {6}",
            origin_name, i, start[i], pixels[i], name, image_type_name(image->type), extent[i]);
  return {image, name, image->region(start, pixels)};
}

// The application's side of a read or a write. Each image of a 1D array is a slice of one row.
core::Region host_box(const Part& part, const void* ptr, size_t row_pitch, size_t slice_pitch) {
  require_pointer(ptr, "ptr");
  const cl_mem_object_type type = part.memory->type;
  const core::Triple& extent = part.region.extent;
  require(row_pitch == 0 || row_pitch >= extent[0], CL_INVALID_VALUE,
          "`row_pitch` is {}, less than the {} bytes of a row of `region`", row_pitch, extent[0]);
  row_pitch = row_pitch == 0 ? extent[0] : row_pitch;
  require(slice_pitch == 0 || has_slices(type), CL_INVALID_VALUE,
          "`slice_pitch` must be 0 for an {}", image_type_name(type));
  const bool is_1d_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  const std::size_t slice = core::saturating_multiply(row_pitch, is_1d_array ? 1 : extent[1]);
  require(slice_pitch == 0 || slice_pitch >= slice, CL_INVALID_VALUE,
          "`slice_pitch` is {}, less than the {} bytes of a slice of `region`", slice_pitch, slice);
  slice_pitch = slice_pitch == 0 ? slice : slice_pitch;
  const core::Pitches pitches = {is_1d_array ? slice_pitch : row_pitch, slice_pitch};
  require(pitches.reach(extent) <= PTRDIFF_MAX, CL_INVALID_VALUE,
          "`row_pitch` and `slice_pitch` reach past the end of the address space");
  return core::Region::at(ptr, extent, pitches);
}

// The bytes of a buffer that hold a box of an image, packed.
Part packed_in(const Command& command, cl_mem handle, const char* name, size_t offset,
               const char* offset_name, const Part& box) {
  const auto buffer = as_buffer(command.use(handle, name), name);
  require(box.memory->parent != buffer, CL_INVALID_MEM_OBJECT,
          "`{}` is the buffer that the image was made from", name);
  const core::Triple& extent = box.region.extent;
  const core::Region range =
      buffer_range(*buffer, name, offset, offset_name, extent[0] * extent[1] * extent[2]);
  return {buffer, name, core::Region::packed(range.start, extent)};
}

} // namespace

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t* origin, const size_t* region, size_t row_pitch,
                          size_t slice_pitch, void* ptr, cl_uint wait_count,
                          const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part box = box_of(command, image, "image", origin, "origin", region);
    submit_read(command, CL_COMMAND_READ_IMAGE, box, host_box(box, ptr, row_pitch, slice_pitch),
                blocking);
  });
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t* origin, const size_t* region, size_t row_pitch,
                           size_t slice_pitch, const void* ptr, cl_uint wait_count,
                           const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part box = box_of(command, image, "image", origin, "origin", region);
    submit_write(command, CL_COMMAND_WRITE_IMAGE, host_box(box, ptr, row_pitch, slice_pitch), box,
                 blocking);
  });
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem src_image, cl_mem dst_image,
                          const size_t* src_origin, const size_t* dst_origin, const size_t* region,
                          cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part from = box_of(command, src_image, "src_image", src_origin, "src_origin", region);
    const Part to = box_of(command, dst_image, "dst_image", dst_origin, "dst_origin", region);
    require(format_of(from) == format_of(to), CL_IMAGE_FORMAT_MISMATCH,
            "`src_image` and `dst_image` must have one format");
    submit_copy(command, CL_COMMAND_COPY_IMAGE, from, to);
  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem src_image, cl_mem dst_buffer,
                                  const size_t* src_origin, const size_t* region, size_t dst_offset,
                                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part box = box_of(command, src_image, "src_image", src_origin, "src_origin", region);
    submit_copy(command, CL_COMMAND_COPY_IMAGE_TO_BUFFER, box,
                packed_in(command, dst_buffer, "dst_buffer", dst_offset, "dst_offset", box));
  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem src_buffer, cl_mem dst_image,
                                  size_t src_offset, const size_t* dst_origin, const size_t* region,
                                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part box = box_of(command, dst_image, "dst_image", dst_origin, "dst_origin", region);
    submit_copy(command, CL_COMMAND_COPY_BUFFER_TO_IMAGE,
                packed_in(command, src_buffer, "src_buffer", src_offset, "src_offset", box), box);
  });
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* fill_color,
                          const size_t* origin, const size_t* region, cl_uint wait_count,
                          const cl_event* wait_list, cl_event* event) {
  return guard(__func__, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part box = box_of(command, image, "image", origin, "origin", region);
    require_pointer(fill_color, "fill_color");
    // The colour of a depth image is one float, not four.
    std::array<cl_uint, 4> colour = {};
    std::memcpy(colour.data(), fill_color,
                format_of(box).channel_order == CL_DEPTH ? sizeof(cl_float) : sizeof colour);
    alignas(cl_uint4) std::array<std::byte, sizeof colour> pixel = {};
    builtins::write_pixel(format_of(box), colour.data(), pixel.data());
    submit_fill(command, CL_COMMAND_FILL_IMAGE, box,
                {pixel.data(), image_in(box).layout().pixel_size});
  });
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                        cl_map_flags map_flags, const size_t* origin, const size_t* region,
                        size_t* image_row_pitch, size_t* image_slice_pitch, cl_uint wait_count,
                        const cl_event* wait_list, cl_event* event, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    const Command command(queue, wait_count, wait_list, event);
    const Part box = box_of(command, image, "image", origin, "origin", region);
    const bool is_sliced = has_slices(box.memory->type);
    require_pointer(image_row_pitch, "image_row_pitch");
    require(image_slice_pitch || !is_sliced, CL_INVALID_VALUE,
            "`image_slice_pitch` must not be null for an {}", image_type_name(box.memory->type));
    *image_row_pitch = image_in(box).layout().row_pitch;
    if (image_slice_pitch)
      *image_slice_pitch = is_sliced ? image_in(box).layout().slice_pitch : 0;
    return submit_map(command, CL_COMMAND_MAP_IMAGE, box, map_flags, blocking);
  });
}
