#pragma once

// Kernels' accesses to images, by "Image Addressing and Filtering" of the OpenCL C specification.
// No coordinate reaches outside the image's memory: where the specification leaves it open, a read
// gives the nearest pixel and a write does nothing. cl/image.cl declares these for kernels.
//
// A coordinate that the image lacks is 0. So is `layer`, unless the image is an array.

#include "device/builtins/abi.h"
#include "device/builtins/pixel.hpp"

namespace clforge::device::builtins {

void read_image(const clforge_image* image, unsigned sampler, int x, int y, int z, int layer,
                Colour* colour) noexcept;

// Filters along the first `dimensions` axes.
void sample_image(const clforge_image* image, unsigned sampler, int dimensions, float x, float y,
                  float z, float layer, Colour* colour) noexcept;

void write_image(const clforge_image* image, int x, int y, int z, int layer,
                 const Colour* colour) noexcept;

} // namespace clforge::device::builtins
