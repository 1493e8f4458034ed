#include "device/api/answer.hpp"
#include "device/api/image.hpp"
#include "device/core/device.hpp"

#include <algorithm>

using namespace clforge::device;
using namespace clforge::device::api;

bool api::supports(builtins::PixelFormat format, cl_mem_object_type type) {
  const core::Device& device = core::Device::get();
  if (format.channel_order == CL_DEPTH &&
      (!device.profile().has_extension("cl_khr_depth_images") ||
       (type != CL_MEM_OBJECT_IMAGE2D && type != CL_MEM_OBJECT_IMAGE2D_ARRAY)))
    return false;
  const auto formats = builtins::pixel_formats();
  return device.has_images() && std::find(formats.begin(), formats.end(), format) != formats.end();
}

void api::require_images() {
  require(core::Device::get().has_images(), CL_INVALID_OPERATION,
          "the profile that the device has taken on has no images (CL_DEVICE_IMAGE_SUPPORT)");
}

const char* api::image_type_name(cl_mem_object_type type) {
  switch (type) {
  case CL_MEM_OBJECT_IMAGE1D:
    return "image1d_t";
  case CL_MEM_OBJECT_IMAGE1D_BUFFER:
    return "image1d_buffer_t";
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
    return "image1d_array_t";
  case CL_MEM_OBJECT_IMAGE2D:
    return "image2d_t";
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
    return "image2d_array_t";
  case CL_MEM_OBJECT_IMAGE3D:
    return "image3d_t";
  default:
    return nullptr;
  }
}

bool api::has_slices(cl_mem_object_type type) {
  return type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE1D_ARRAY ||
         type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint num_entries, cl_image_format* image_formats,
                                  cl_uint* num_image_formats) {
  return guard(__func__, [&] {
    find(context, "context");
    require_valid_flags(flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE});
    require(image_type_name(type) != nullptr, CL_INVALID_VALUE,
            "`image_type` {:#x} is no type of image", type);
    require(num_entries != 0 || !image_formats, CL_INVALID_VALUE,
            "`num_entries` must not be 0 when `image_formats` is given");
    const bool is_possible = !(flags & CL_MEM_KERNEL_READ_AND_WRITE) ||
                             core::Device::get().has_feature("__opencl_c_read_write_images");
    cl_uint count = 0;
    for (const builtins::PixelFormat& format : builtins::pixel_formats()) {
      if (!is_possible || !supports(format, type))
        continue;
      if (image_formats && count < num_entries)
        image_formats[count] = {format.channel_order, format.channel_type};
      ++count;
    }
    if (num_image_formats)
      *num_image_formats = count;
  });
}

cl_int clGetImageInfo(cl_mem handle, cl_image_info query, size_t size, void* value,
                      size_t* size_ret) {
  return guard(__func__, [&] {
    const auto image = as_image(find(handle, "image"), "image");
    const clforge_image& layout = image->layout();
    const bool is_3d = image->type == CL_MEM_OBJECT_IMAGE3D;
    const bool is_2d =
        image->type == CL_MEM_OBJECT_IMAGE2D || image->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const Answer answer{size, value, size_ret};
    switch (query) {
    case CL_IMAGE_FORMAT:
      return answer.value<cl_image_format>({layout.channel_order, layout.channel_type});
    case CL_IMAGE_ELEMENT_SIZE:
      return answer.value<size_t>(layout.pixel_size);
    case CL_IMAGE_ROW_PITCH:
      return answer.value<size_t>(layout.row_pitch);
    case CL_IMAGE_SLICE_PITCH:
      return answer.value<size_t>(has_slices(image->type) ? layout.slice_pitch : 0);
    case CL_IMAGE_WIDTH:
      return answer.value<size_t>(layout.width);
    case CL_IMAGE_HEIGHT:
      return answer.value<size_t>(is_2d || is_3d ? layout.height : 0);
    case CL_IMAGE_DEPTH:
      return answer.value<size_t>(is_3d ? layout.depth : 0);
    case CL_IMAGE_ARRAY_SIZE:
      return answer.value<size_t>(layout.array_size);
    case CL_IMAGE_BUFFER:
      return answer.value<cl_mem>(handle_of(image->parent));
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
      return answer.value<cl_uint>(0);
    default:
      unknown_query(query);
    }
  });
}
