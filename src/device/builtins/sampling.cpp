#include "device/builtins/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace clforge::device::builtins {
namespace {

using Index = std::int64_t;
using Position = std::array<Index, 3>;

constexpr unsigned addressing_bits = 0x0e;
constexpr Index border = -1;

PixelFormat format_of(const clforge_image& image) {
  return {image.channel_order, image.channel_type};
}

Position size_of(const clforge_image& image) {
  return {static_cast<Index>(image.width), static_cast<Index>(image.height),
          static_cast<Index>(image.depth)};
}

Index layer_count(const clforge_image& image) {
  return std::max<Index>(static_cast<Index>(image.array_size), 1);
}

unsigned char* pixel_at(const clforge_image& image, const Position& at, Index layer) {
  return image.data + at[0] * image.pixel_size + at[1] * image.row_pitch +
         (at[2] + layer) * image.slice_pitch;
}

// The pixel that an index stands for along an axis, or `border`.
Index address(Index index, Index size, unsigned sampler) {
  if (index >= 0 && index < size)
    return index;
  switch (sampler & addressing_bits) {
  case CLFORGE_SAMPLER_ADDRESS_CLAMP:
    return border;
  case CLFORGE_SAMPLER_ADDRESS_REPEAT:
    return (index % size + size) % size;
  default:
    return index < 0 ? 0 : size - 1;
  }
}

Colour fetch(const clforge_image& image, const Position& at, Index layer) {
  if (at[0] == border || at[1] == border || at[2] == border)
    return border_colour(format_of(image));
  return read_pixel(format_of(image), pixel_at(image, at, layer));
}

// Far past any image, but within an Index. NaN becomes 0.
float bounded(float coordinate) {
  return std::isnan(coordinate) ? 0 : std::clamp(coordinate, -0x1p40F, 0x1p40F);
}

Index round_down(float coordinate) {
  const auto index = static_cast<Index>(coordinate);
  return static_cast<float>(index) > coordinate ? index - 1 : index;
}

float in_pixels(float coordinate, Index size, unsigned sampler) {
  if (!(sampler & CLFORGE_SAMPLER_NORMALIZED))
    return bounded(coordinate);
  if ((sampler & addressing_bits) == CLFORGE_SAMPLER_ADDRESS_REPEAT)
    coordinate -= std::floor(coordinate);
  else if ((sampler & addressing_bits) == CLFORGE_SAMPLER_ADDRESS_MIRRORED_REPEAT)
    coordinate = std::fabs(coordinate - 2 * std::rint(0.5F * coordinate));
  return bounded(coordinate * static_cast<float>(size));
}

} // namespace

void read_image(const clforge_image* image, unsigned sampler, int x, int y, int z, int layer,
                Colour* colour) noexcept {
  const Position size = size_of(*image);
  *colour = fetch(
      *image,
      {address(x, size[0], sampler), address(y, size[1], sampler), address(z, size[2], sampler)},
      std::clamp<Index>(layer, 0, layer_count(*image) - 1));
}

void sample_image(const clforge_image* image, unsigned sampler, int dimensions, float x, float y,
                  float z, float layer, Colour* colour) noexcept {
  const bool is_linear = sampler & CLFORGE_SAMPLER_FILTER_LINEAR && !is_integer(format_of(*image));
  const Position size = size_of(*image);
  const Index slice = image->array_size == 0 ? 0
                                             : std::clamp<Index>(std::llrint(bounded(layer)), 0,
                                                                 layer_count(*image) - 1);
  const std::array coordinates = {x, y, z};
  Position low = {};
  Position high = {};
  std::array<float, 3> fraction = {};
  for (int axis = 0; axis < dimensions; ++axis) {
    const float place = in_pixels(coordinates[axis], size[axis], sampler) - (is_linear ? 0.5F : 0);
    const Index index = round_down(place);
    low[axis] = address(index, size[axis], sampler);
    high[axis] = address(index + 1, size[axis], sampler);
    fraction[axis] = place - static_cast<float>(index);
  }
  if (!is_linear) {
    *colour = fetch(*image, low, slice);
    return;
  }

  std::array<float, 4> sum = {};
  for (int corner = 0; corner < 1 << dimensions; ++corner) {
    Position at = {};
    float weight = 1;
    for (int axis = 0; axis < dimensions; ++axis) {
      const bool is_high = corner >> axis & 1;
      at[axis] = is_high ? high[axis] : low[axis];
      weight *= is_high ? fraction[axis] : 1 - fraction[axis];
    }
    const auto pixel = std::bit_cast<std::array<float, 4>>(fetch(*image, at, slice));
    for (int i = 0; i < 4; ++i)
      sum[i] += weight * pixel[i];
  }
  *colour = std::bit_cast<Colour>(sum);
}

void write_image(const clforge_image* image, int x, int y, int z, int layer,
                 const Colour* colour) noexcept {
  const Position size = size_of(*image);
  if (std::min({x, y, z, layer}) >= 0 && x < size[0] && y < size[1] && z < size[2] &&
      layer < layer_count(*image))
    write_pixel(format_of(*image), colour, pixel_at(*image, {x, y, z}, layer));
}

} // namespace clforge::device::builtins
