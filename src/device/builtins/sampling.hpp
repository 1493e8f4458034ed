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

// The pixel nearest to some coordinates, for a checker.
struct Nearest {
  std::array<std::int64_t, 4> asked; // x, y, z and the layer, in pixels.
  const unsigned char* pixel;        // Null for the border.
  bool is_undefined;                 // It is outside, and no addressing mode covers that.
};
// An access without a sampler has 0 for it.
Nearest nearest(const clforge_image& image, bool has_sampler, unsigned sampler,
                const std::array<std::int64_t, 4>& at);
Nearest nearest(const clforge_image& image, unsigned sampler, const std::array<float, 4>& at);

} // namespace clforge::device::builtins
