// Checks a read or a write of an image, which the builtin then makes itself, and safely. Of the
// pixels that a filter mixes, the nearest stands for all.

#include "device/builtins/sampling.hpp"
#include "device/checks/checker.hpp"

#include <CL/cl.h>

#include <algorithm>
#include <bit>

namespace clforge::device::checks {
namespace {

// x, y, z and the layer.
template <typename Given, typename Wanted>
std::array<Wanted, 4> coordinates_of(const Object& object,
                                     const std::array<std::uint32_t, 4>& given) {
  std::array<Wanted, 4> at = {};
  for (unsigned axis = 0; axis < object.image_axes; ++axis)
    at[axis] = std::bit_cast<Given>(given[axis]);
  if (object.image->array_size != 0)
    at[3] = std::bit_cast<Given>(given[object.image_axes]);
  return at;
}

// A bit for each of red, green, blue and alpha that a write stores.
unsigned stored_channels(unsigned order) {
  switch (order) {
  case CL_R:
  case CL_INTENSITY:
  case CL_LUMINANCE:
    return 0b0001;
  case CL_A:
    return 0b1000;
  case CL_RG:
    return 0b0011;
  case CL_RA:
    return 0b1001;
  case CL_RGB:
  case CL_RGBx:
    return 0b0111;
  default:
    return 0b1111;
  }
}

} // namespace

void Checker::place_in_image(Fault& fault) const {
  const Object& object = objects_[fault.variable];
  if (!object.image)
    return;
  const clforge_image& image = *object.image;
  const auto offset = static_cast<std::uint64_t>(fault.offset);
  const std::array sizes = {image.width, image.height, image.depth};
  const std::array place = {offset % image.slice_pitch % image.row_pitch / image.pixel_size,
                            offset % image.slice_pitch / image.row_pitch,
                            offset / image.slice_pitch};
  std::copy_n(sizes.begin(), object.image_axes, fault.image_size.begin());
  std::copy_n(place.begin(), object.image_axes, fault.pixel.begin());
  fault.image_size[object.image_axes] = image.array_size;
  fault.pixel[object.image_axes] = static_cast<std::int64_t>(place[2]);
}

const std::uint8_t* Checker::image(Who who, const ImageAccess& request) {
  const auto variable = static_cast<std::uint32_t>(request.variable);
  const Object& object = objects_[variable];
  if (!object.image)
    return nothing(sizeof(builtins::Colour)).shadow;
  const clforge_image& image = *object.image;
  const Access access = request.is_write ? Access::write : Access::read;
  const auto sampler = static_cast<unsigned>(request.sampler);
  const builtins::Nearest nearest =
      request.is_real
          ? builtins::nearest(image, sampler,
                              coordinates_of<float, float>(object, request.coordinates))
          : builtins::nearest(image, request.has_sampler != 0, sampler,
                              coordinates_of<int, std::int64_t>(object, request.coordinates));
  if (nearest.is_undefined) {
    Fault fault = fault_at(Fault::Problem::outside_image, who, access, {.variable = variable}, 0);
    fault.pixel = nearest.asked;
    fault.pixel[object.image_axes] = nearest.asked[3];
    if (launch_.checks.bounds)
      report(fault);
    return nothing(sizeof(builtins::Colour)).shadow;
  }
  const bool is_set =
      all_are<sizeof request.shadow>(request.shadow.data(), shadow_set, sizeof request.shadow);
  if (!nearest.pixel ||
      (!object.clock && !object.marks && is_set && object.buffer->mappings.empty()))
    return no_shadow.data();

  const auto* pixel = reinterpret_cast<const std::byte*>(nearest.pixel);
  const Target target = object.buffer->mappings.empty()
                            ? place_in(variable, who, pixel)
                            : locate(who, {variable}, pixel, image.pixel_size, access);
  if (!request.is_write) {
    note(who, target, image.pixel_size, access);
    const std::uint8_t* shadow = shadow_of(who, target, image.pixel_size);
    const std::uint8_t origin = *std::max_element(shadow, shadow + image.pixel_size);
    if (origin == shadow_set)
      return no_shadow.data();
    scratch_shadow_.assign(sizeof(builtins::Colour), origin);
    return scratch_shadow_.data();
  }

  if (object.clock && (map_.synchronises ||
                       !note_simply<Access::write>(object, target.offset, image.pixel_size, who))) {
    builtins::Colour value = {};
    builtins::write_pixel({image.channel_order, image.channel_type}, request.colour.data(),
                          value.data());
    note(who, target, image.pixel_size, access, reinterpret_cast<const std::byte*>(value.data()));
  }
  if (object.marks)
    std::memset(object.marks + target.position, SetBytes::set, image.pixel_size);
  if (!is_set) {
    // A channel that is not stored counts as the first that is.
    const unsigned stored = stored_channels(image.channel_order);
    auto channels = std::bit_cast<builtins::Colour>(request.shadow);
    for (unsigned i = 0; i < channels.size(); ++i)
      if (!(stored >> i & 1))
        channels[i] = channels[std::countr_zero(stored)];
    const auto shadow = std::bit_cast<decltype(request.shadow)>(channels);
    use(who, Use::output, unset_part(map_.site(format_.place(who)).layouts.front(), shadow));
  }
  return no_shadow.data();
}

} // namespace clforge::device::checks
