#include "device/builtins/sampling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace clforge::device::builtins {
namespace {

using Index = std::int64_t;
using Position = std::array<Index, 3>;

constexpr unsigned addressing_bits = CLFORGE_SAMPLER_ADDRESS_BITS;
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

// Null for the border.
unsigned char* pixel_at(const clforge_image& image, const Position& at, Index layer) {
  if ((at[0] | at[1] | at[2]) == border)
    return nullptr;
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

using Point = std::array<float, 3>;

// A template, so that its loops unroll.
template <int Dimensions>
void filter(const clforge_image& image, unsigned sampler, const Point& point, Index layer,
            Colour& colour) {
  constexpr int corners = 1 << Dimensions;
  const Position size = size_of(image);
  std::array<Position, 2> sides = {};
  std::array<Point, 2> weights = {};
  for (int axis = 0; axis < Dimensions; ++axis) {
    const float place = in_pixels(point[axis], size[axis], sampler) - 0.5F;
    const Index index = round_down(place);
    sides[0][axis] = address(index, size[axis], sampler);
    sides[1][axis] = address(index + 1, size[axis], sampler);
    weights[1][axis] = place - static_cast<float>(index);
    weights[0][axis] = 1 - weights[1][axis];
  }

  std::array<const void*, corners> pixels;
  for (int i = 0; i < corners; ++i)
    pixels[i] = pixel_at(image, {sides[i & 1][0], sides[i >> 1 & 1][1], sides[i >> 2][2]}, layer);
  std::array<Colour, corners> colours;
  read_pixels(format_of(image), pixels, colours.data());

  std::array<float, 4> sum = {};
  for (int i = 0; i < corners; ++i) {
    float weight = 1;
    for (int axis = 0; axis < Dimensions; ++axis)
      weight *= weights[i >> axis & 1][axis];
    for (int component = 0; component < 4; ++component)
      sum[component] += weight * std::bit_cast<float>(colours[i][component]);
  }
  colour = std::bit_cast<Colour>(sum);
}

[[gnu::always_inline]] inline const unsigned char*
addressed(const clforge_image& image, unsigned sampler, const Position& at, Index layer) {
  const Position size = size_of(image);
  return pixel_at(image,
                  {address(at[0], size[0], sampler), address(at[1], size[1], sampler),
                   address(at[2], size[2], sampler)},
                  layer);
}

void read_nearest(const clforge_image& image, unsigned sampler, Position at, Index layer,
                  Colour* colour) {
  read_pixel(format_of(image), addressed(image, sampler, at, layer), colour);
}

Position nearest_to(const clforge_image& image, unsigned sampler, const Point& point) {
  const Position size = size_of(image);
  const auto along = [&](int axis) {
    return round_down(in_pixels(point[axis], size[axis], sampler));
  };
  return {along(0), along(1), along(2)};
}

bool is_inside(const clforge_image& image, const Position& at, Index layer) {
  const Position size = size_of(image);
  return std::min({at[0], at[1], at[2], layer}) >= 0 && at[0] < size[0] && at[1] < size[1] &&
         at[2] < size[2] && layer < layer_count(image);
}

Index clamp_layer(const clforge_image& image, Index layer) {
  return std::clamp<Index>(layer, 0, layer_count(image) - 1);
}

} // namespace

void read_image(const clforge_image* image, unsigned sampler, int x, int y, int z, int layer,
                Colour* colour) noexcept {
  read_nearest(*image, sampler, {x, y, z}, clamp_layer(*image, layer), colour);
}

void sample_image(const clforge_image* image, unsigned sampler, int dimensions, float x, float y,
                  float z, float layer, Colour* colour) noexcept {
  const Index slice = clamp_layer(*image, std::llrint(bounded(layer)));
  if (sampler & CLFORGE_SAMPLER_FILTER_LINEAR && !is_integer(format_of(*image))) {
    constexpr std::array filters = {filter<1>, filter<2>, filter<3>};
    filters[dimensions - 1](*image, sampler, {x, y, z}, slice, *colour);
    return;
  }
  read_nearest(*image, sampler, nearest_to(*image, sampler, {x, y, z}), slice, colour);
}

void write_image(const clforge_image* image, int x, int y, int z, int layer,
                 const Colour* colour) noexcept {
  if (is_inside(*image, {x, y, z}, layer))
    write_pixel(format_of(*image), colour, pixel_at(*image, {x, y, z}, layer));
}

Nearest nearest(const clforge_image& image, bool has_sampler, unsigned sampler,
                const std::array<std::int64_t, 4>& at) {
  const Position position = {at[0], at[1], at[2]};
  const Index layer = clamp_layer(image, at[3]);
  return {at, addressed(image, sampler, position, layer),
          (sampler & addressing_bits) == CLFORGE_SAMPLER_ADDRESS_NONE &&
              !is_inside(image, position, has_sampler ? layer : at[3])};
}

Nearest nearest(const clforge_image& image, unsigned sampler, const std::array<float, 4>& at) {
  const auto [x, y, z] = nearest_to(image, sampler, {at[0], at[1], at[2]});
  return nearest(image, true, sampler,
                 std::array<std::int64_t, 4>{x, y, z, std::llrint(bounded(at[3]))});
}

} // namespace clforge::device::builtins
