#include "device/builtins/pixel.hpp"

#include <CL/cl.h>
#include <CL/cl_half.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

namespace clforge::device::builtins {
namespace {

constexpr std::size_t red = 0;
constexpr std::size_t alpha = 3;

// In the place of a channel, for a component that is not stored.
constexpr std::uint8_t zero = 4;
constexpr std::uint8_t one = 5;

// No channels if kernels cannot use the order.
struct Layout {
  unsigned channels = 0;
  std::array<std::uint8_t, 4> channel_of = {}; // Of red, green, blue and alpha.
};

Layout layout_of(unsigned order) {
  switch (order) {
  case CL_R:
    return {1, {0, zero, zero, one}};
  case CL_A:
    return {1, {zero, zero, zero, 0}};
  case CL_INTENSITY:
    return {1, {0, 0, 0, 0}};
  case CL_LUMINANCE:
    return {1, {0, 0, 0, one}};
  case CL_RG:
    return {2, {0, 1, zero, one}};
  case CL_RA:
    return {2, {0, zero, zero, 1}};
  case CL_RGB:
  case CL_RGBx:
    return {3, {0, 1, 2, one}};
  case CL_RGBA:
    return {4, {0, 1, 2, 3}};
  case CL_BGRA:
    return {4, {2, 1, 0, 3}};
  case CL_ARGB:
    return {4, {1, 2, 3, 0}};
  case CL_ABGR:
    return {4, {3, 2, 1, 0}};
  default:
    return {};
  }
}

// The widths of red, green, blue and alpha in one word, which ends with the last of them. All zero
// for a type that is not packed.
std::array<unsigned, 4> packed_widths(unsigned type) {
  switch (type) {
  case CL_UNORM_SHORT_565:
    return {5, 6, 5, 0};
  case CL_UNORM_SHORT_555:
    return {5, 5, 5, 0};
  case CL_UNORM_INT_101010:
    return {10, 10, 10, 0};
  case CL_UNORM_INT_101010_2:
    return {10, 10, 10, 2};
  default:
    return {};
  }
}

std::uint32_t bits(float value) {
  return std::bit_cast<std::uint32_t>(value);
}

long quantize(std::uint32_t component, float lowest, float highest) {
  const float value = std::bit_cast<float>(component) * highest;
  return std::isnan(value) ? 0 : std::lrint(std::clamp(value, lowest, highest));
}

// How each kind of channel is stored. `decode` gives a component of a `Colour`.
template <typename T>
struct Normalized {
  using Stored = T;
  static constexpr float lowest = std::numeric_limits<T>::min();
  static constexpr float highest = std::numeric_limits<T>::max();
  static std::uint32_t decode(T value) {
    const float real = static_cast<float>(value) / highest;
    return bits(std::is_signed_v<T> ? std::max(-1.0F, real) : real);
  }
  static T encode(std::uint32_t value) { return static_cast<T>(quantize(value, lowest, highest)); }
};

template <typename T>
struct Integer {
  using Stored = T;
  using Wide = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
  static std::uint32_t decode(T value) { return static_cast<std::uint32_t>(Wide{value}); }
  static T encode(std::uint32_t value) {
    return static_cast<T>(std::clamp<Wide>(static_cast<Wide>(value), std::numeric_limits<T>::min(),
                                           std::numeric_limits<T>::max()));
  }
};

struct Half {
  using Stored = cl_half;
  static std::uint32_t decode(cl_half value) { return bits(cl_half_to_float(value)); }
  static cl_half encode(std::uint32_t value) {
    return cl_half_from_float(std::bit_cast<float>(value), CL_HALF_RTE);
  }
};

// Calls `use` with the kind of a channel type. False for a packed or unknown type.
template <typename Use>
bool with_channel(unsigned type, Use use) {
  switch (type) {
  case CL_UNORM_INT8:
    return use(Normalized<std::uint8_t>{}), true;
  case CL_UNORM_INT16:
    return use(Normalized<std::uint16_t>{}), true;
  case CL_SNORM_INT8:
    return use(Normalized<std::int8_t>{}), true;
  case CL_SNORM_INT16:
    return use(Normalized<std::int16_t>{}), true;
  case CL_SIGNED_INT8:
    return use(Integer<std::int8_t>{}), true;
  case CL_SIGNED_INT16:
    return use(Integer<std::int16_t>{}), true;
  case CL_UNSIGNED_INT8:
    return use(Integer<std::uint8_t>{}), true;
  case CL_UNSIGNED_INT16:
    return use(Integer<std::uint16_t>{}), true;
  case CL_SIGNED_INT32:
  case CL_UNSIGNED_INT32:
  case CL_FLOAT:
    return use(Integer<std::uint32_t>{}), true;
  case CL_HALF_FLOAT:
    return use(Half{}), true;
  default:
    return false;
  }
}

void read_packed(PixelFormat format, const void* pixel, std::uint32_t* channels) {
  const auto widths = packed_widths(format.channel_type);
  std::uint32_t word = 0;
  std::memcpy(&word, pixel, pixel_size(format));
  for (unsigned i = 4; i-- != 0; word >>= widths[i])
    if (const std::uint32_t highest = (1U << widths[i]) - 1; highest != 0)
      channels[i] = bits(static_cast<float>(word & highest) / static_cast<float>(highest));
}

void write_packed(PixelFormat format, const Colour& colour, void* pixel) {
  const auto widths = packed_widths(format.channel_type);
  std::uint32_t word = 0;
  for (unsigned i = 0; i < 4; ++i)
    word = word << widths[i] | quantize(colour[i], 0, static_cast<float>((1U << widths[i]) - 1));
  std::memcpy(pixel, &word, pixel_size(format));
}

// The commonest order needs no shuffling, so its four channels go together. False for another.
template <typename Use>
bool with_rgba(PixelFormat format, Use use) {
  return format.channel_order == CL_RGBA && with_channel(format.channel_type, use);
}

} // namespace

bool is_integer(PixelFormat format) {
  return format.channel_type >= CL_SIGNED_INT8 && format.channel_type <= CL_UNSIGNED_INT32;
}

std::size_t pixel_size(PixelFormat format) {
  const auto [order, type] = format;
  std::size_t size = 0;
  if (!with_channel(type, [&]<typename C>(C) { size = sizeof(typename C::Stored); })) {
    const auto widths = packed_widths(type);
    const bool fits = widths[alpha] != 0 ? order == CL_RGBA : order == CL_RGB || order == CL_RGBx;
    return !fits || widths[red] == 0 ? 0 : widths[red] == 10 ? 4 : 2;
  }
  switch (order) {
  case CL_RGB:
  case CL_RGBx:
    return 0;
  case CL_Rx:
    return 2 * size;
  case CL_RGx:
    return 3 * size;
  case CL_INTENSITY:
  case CL_LUMINANCE:
    return is_integer(format) ? 0 : size;
  case CL_DEPTH:
    return type == CL_UNORM_INT16 || type == CL_FLOAT ? size : 0;
  case CL_BGRA:
  case CL_ARGB:
  case CL_ABGR:
    return size == 1 ? 4 : 0;
  case CL_sRGB:
    return type == CL_UNORM_INT8 ? 3 : 0;
  case CL_sRGBx:
  case CL_sRGBA:
  case CL_sBGRA:
    return type == CL_UNORM_INT8 ? 4 : 0;
  default:
    return layout_of(order).channels * size;
  }
}

std::span<const PixelFormat> pixel_formats() {
  static const std::vector<PixelFormat> formats = [] {
    std::vector<PixelFormat> all;
    for (unsigned order = CL_R; order <= CL_ABGR; ++order)
      for (unsigned type = CL_SNORM_INT8; type <= CL_UNORM_INT_101010_2; ++type)
        if (layout_of(order).channels != 0 && pixel_size({order, type}) != 0)
          all.push_back({order, type});
    return all;
  }();
  return formats;
}

void read_pixel(PixelFormat format, const void* pixel, Colour* colour) {
  if (!pixel || !with_rgba(format, [&]<typename C>(C) {
        std::array<typename C::Stored, 4> stored;
        std::memcpy(&stored, pixel, sizeof stored);
        std::transform(stored.begin(), stored.end(), colour->begin(), C::decode);
      }))
    read_pixels(format, {&pixel, 1}, colour);
}

void read_pixels(PixelFormat format, std::span<const void* const> pixels, Colour* colours) {
  const Layout layout = layout_of(format.channel_order);
  const auto& from = layout.channel_of;
  std::array<std::uint32_t, 6> channels = {};
  channels[one] = is_integer(format) ? 1 : bits(1.0F);
  const auto read_each = [&](auto decode) {
    for (const void* pixel : pixels) {
      if (pixel) {
        decode(static_cast<const char*>(pixel));
        *colours++ = {channels[from[0]], channels[from[1]], channels[from[2]], channels[from[3]]};
      } else {
        const bool is_opaque = from[alpha] == one && format.channel_order != CL_RGBx;
        *colours++ = {0, 0, 0, channels[is_opaque ? one : zero]};
      }
    }
  };
  if (!with_channel(format.channel_type, [&]<typename C>(C) {
        read_each([&](const char* pixel) {
          for (unsigned i = 0; i < layout.channels; ++i) {
            typename C::Stored stored;
            std::memcpy(&stored, pixel + i * sizeof stored, sizeof stored);
            channels[i] = C::decode(stored);
          }
        });
      }))
    read_each([&](const char* pixel) { read_packed(format, pixel, channels.data()); });
}

void write_pixel(PixelFormat format, const void* colour, void* pixel) {
  Colour components;
  std::memcpy(&components, colour, sizeof components);
  if (with_rgba(format, [&]<typename C>(C) {
        std::array<typename C::Stored, 4> stored;
        std::transform(components.begin(), components.end(), stored.begin(), C::encode);
        std::memcpy(pixel, &stored, sizeof stored);
      }))
    return;
  const Layout layout = layout_of(format.channel_order);
  if (!with_channel(format.channel_type, [&]<typename C>(C) {
        // Red comes last, since it is what intensity and luminance store.
        for (unsigned i = 4; i-- != 0;)
          if (const unsigned channel = layout.channel_of[i]; channel < layout.channels) {
            const auto stored = C::encode(components[i]);
            std::memcpy(static_cast<char*>(pixel) + channel * sizeof stored, &stored,
                        sizeof stored);
          }
      }))
    write_packed(format, components, pixel);
}

} // namespace clforge::device::builtins
