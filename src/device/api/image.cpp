#include "device/api/image.hpp"

#include "device/core/device.hpp"
#include "device/kernel_call.hpp"

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

// The code for a size or pitch that makes no sense. The functions of OpenCL 1.1 have no descriptor.
constexpr cl_int with_descriptor = CL_INVALID_IMAGE_DESCRIPTOR;
constexpr cl_int without_descriptor = CL_INVALID_IMAGE_SIZE;

// With rows and slices packed.
clforge_image shape_of(const cl_image_format* format, const cl_image_desc* desc, cl_int size_code) {
  require(format != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "`image_format` must not be null");
  const builtins::PixelFormat pixel = {format->image_channel_order,
                                       format->image_channel_data_type};
  clforge_image shape = {.height = 1,
                         .depth = 1,
                         .channel_order = pixel.channel_order,
                         .channel_type = pixel.channel_type,
                         .pixel_size = static_cast<unsigned>(builtins::pixel_size(pixel))};
  require(shape.pixel_size != 0, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "`image_format` has the channel order {:#x} and data type {:#x}, which make no format",
          pixel.channel_order, pixel.channel_type);

  require(desc != nullptr, CL_INVALID_IMAGE_DESCRIPTOR, "`image_desc` must not be null");
  const cl_mem_object_type type = desc->image_type;
  require(image_type_name(type) != nullptr, CL_INVALID_IMAGE_DESCRIPTOR,
          "`image_desc->image_type` {:#x} is no type of image", type);
  require(desc->num_mip_levels == 0 && desc->num_samples == 0, CL_INVALID_IMAGE_DESCRIPTOR,
          "`image_desc->num_mip_levels` and `num_samples` must be 0");
  const auto side = [&](std::size_t length, const char* name, cl_device_info query) {
    const std::size_t limit = core::Device::get().limit(query);
    require(length != 0, size_code, "`{}` must not be 0", name);
    require(length <= limit, CL_INVALID_IMAGE_SIZE,
            "`{}` is {}, and the device's limit for this type of image is {}", name, length, limit);
    return length;
  };
  if (type == CL_MEM_OBJECT_IMAGE3D) {
    shape.width = side(desc->image_width, "image_width", CL_DEVICE_IMAGE3D_MAX_WIDTH);
    shape.height = side(desc->image_height, "image_height", CL_DEVICE_IMAGE3D_MAX_HEIGHT);
    shape.depth = side(desc->image_depth, "image_depth", CL_DEVICE_IMAGE3D_MAX_DEPTH);
  } else {
    shape.width = side(desc->image_width, "image_width",
                       type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
                                                            : CL_DEVICE_IMAGE2D_MAX_WIDTH);
    if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
      shape.height = side(desc->image_height, "image_height", CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    if (has_slices(type))
      shape.array_size =
          side(desc->image_array_size, "image_array_size", CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
  }
  require(supports(pixel, type), CL_IMAGE_FORMAT_NOT_SUPPORTED,
          "`image_format` (order {:#x}, data type {:#x}) is not among those of "
          "clGetSupportedImageFormats",
          pixel.channel_order, pixel.channel_type);
  shape.row_pitch = shape.width * shape.pixel_size;
  shape.slice_pitch = shape.row_pitch * shape.height;
  return shape;
}

// The same shape as it lies at `host_ptr`.
clforge_image host_layout(clforge_image shape, const cl_image_desc& desc, const void* host_ptr,
                          cl_int size_code) {
  const std::size_t slice_pitch = has_slices(desc.image_type) ? desc.image_slice_pitch : 0;
  require(host_ptr || (desc.image_row_pitch == 0 && slice_pitch == 0), size_code,
          "`image_row_pitch` and `image_slice_pitch` must be 0 when `host_ptr` is null");
  if (desc.image_row_pitch != 0) {
    require(desc.image_row_pitch >= shape.row_pitch && desc.image_row_pitch % shape.pixel_size == 0,
            size_code,
            "`image_row_pitch` is {}, and must be at least {} and a multiple of the "
            "pixel's {} bytes",
            desc.image_row_pitch, shape.row_pitch, shape.pixel_size);
    shape.row_pitch = desc.image_row_pitch;
    shape.slice_pitch = core::saturating_multiply(shape.row_pitch, shape.height);
  }
  if (slice_pitch != 0) {
    require(slice_pitch >= shape.slice_pitch && slice_pitch % shape.row_pitch == 0, size_code,
            "`image_slice_pitch` is {}, and must be at least {} and a multiple of the "
            "row pitch ({})",
            slice_pitch, shape.slice_pitch, shape.row_pitch);
    shape.slice_pitch = slice_pitch;
  }
  const std::size_t size = core::saturating_multiply(shape.slice_pitch, slice_count(shape));
  const std::size_t limit = core::Device::get().limit(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  require(size <= limit, CL_INVALID_IMAGE_SIZE,
          "the sizes and pitches make an image of {} bytes, more than CL_DEVICE_MAX_MEM_ALLOC_SIZE "
          "({})",
          size, limit);
  return shape;
}

std::shared_ptr<core::Image> image_of_buffer(const std::shared_ptr<core::Context>& context,
                                             cl_mem_flags flags, const clforge_image& shape,
                                             cl_mem handle, const void* host_ptr) {
  const auto buffer = find(handle, "image_desc->buffer", CL_INVALID_IMAGE_DESCRIPTOR);
  require(buffer->type == CL_MEM_OBJECT_BUFFER && buffer->context() == context,
          CL_INVALID_IMAGE_DESCRIPTOR, "`image_desc->buffer` must be a buffer of `context`");
  flags = view_flags(flags, *buffer);
  require(!host_ptr, CL_INVALID_HOST_PTR, "`host_ptr` must be null for an image of a buffer");
  require(shape.row_pitch <= buffer->size, CL_INVALID_IMAGE_DESCRIPTOR,
          "`image_desc->image_width` takes {} bytes, and the buffer holds {}", shape.row_pitch,
          buffer->size);
  return make<core::Image>(buffer, flags, shape);
}

std::shared_ptr<core::Image> image_of_its_own(const std::shared_ptr<core::Context>& context,
                                              cl_mem_flags flags, const clforge_image& shape,
                                              const cl_image_desc& desc, void* host_ptr,
                                              cl_int size_code) {
  require(!desc.buffer, CL_INVALID_IMAGE_DESCRIPTOR,
          "`image_desc->buffer` must be null: only CL_MEM_OBJECT_IMAGE1D_BUFFER is made from one");
  flags = own_flags(flags, host_ptr);
  const clforge_image given = host_layout(shape, desc, host_ptr, size_code);
  if (flags & CL_MEM_USE_HOST_PTR)
    return make<core::Image>(context, desc.image_type, flags, given, host_ptr);
  auto image = make<core::Image>(context, desc.image_type, flags, shape, nullptr);
  if (host_ptr) {
    const core::Image source(context, desc.image_type, CL_MEM_USE_HOST_PTR, given, host_ptr);
    core::copy(source.region({}, source.extent()), image->region({}, image->extent()));
  }
  return image;
}

cl_mem new_image(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                 const cl_image_format* format, const cl_image_desc* desc, void* host_ptr,
                 cl_int size_code) {
  const auto context = find(handle, "context");
  require_images();
  auto list = memory_properties(properties);
  require_valid_flags(flags);
  const clforge_image shape = shape_of(format, desc, size_code);
  const auto image = desc->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER
                         ? image_of_buffer(context, flags, shape, desc->buffer, host_ptr)
                         : image_of_its_own(context, flags, shape, *desc, host_ptr, size_code);
  image->properties = std::move(list);
  return publish(image);
}

} // namespace

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* desc, void* host_ptr, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    return new_image(context, nullptr, flags, format, desc, host_ptr, with_descriptor);
  });
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                   cl_mem_flags flags, const cl_image_format* format,
                                   const cl_image_desc* desc, void* host_ptr, cl_int* errcode_ret) {
  return create(__func__, errcode_ret, [&] {
    return new_image(context, properties, flags, format, desc, host_ptr, with_descriptor);
  });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t row_pitch, void* host_ptr,
                       cl_int* errcode_ret) {
  const cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, width, height, 1, 0, row_pitch};
  return create(__func__, errcode_ret, [&] {
    return new_image(context, nullptr, flags, format, &desc, host_ptr, without_descriptor);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t depth, size_t row_pitch,
                       size_t slice_pitch, void* host_ptr, cl_int* errcode_ret) {
  const cl_image_desc desc = {
      CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row_pitch, slice_pitch};
  return create(__func__, errcode_ret, [&] {
    return new_image(context, nullptr, flags, format, &desc, host_ptr, without_descriptor);
  });
}
