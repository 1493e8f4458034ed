#pragma once

#include "device/api/memory.hpp"
#include "device/builtins/pixel.hpp"

namespace clforge::device::api {

// Refuses with CL_INVALID_OPERATION if the device's profile has no images.
void require_images();

bool supports(builtins::PixelFormat format, cl_mem_object_type type);

// The OpenCL C type of an image, such as "image2d_t". Null for what is no type of image.
const char* image_type_name(cl_mem_object_type type);

// Whether an image of this type is 3D or an array, so that it has a slice pitch.
bool has_slices(cl_mem_object_type type);

} // namespace clforge::device::api
