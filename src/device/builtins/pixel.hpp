#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace clforge::device::builtins {

// With the API's constants, such as CL_RGBA and CL_FLOAT.
struct PixelFormat {
  unsigned channel_order = 0;
  unsigned channel_type = 0;

  bool operator==(const PixelFormat&) const = default;
};

// Those that kernels can read and write.
std::span<const PixelFormat> pixel_formats();

// In bytes, for any format that the specification allows; 0 for any other.
std::size_t pixel_size(PixelFormat format);

// Stores a colour as `write_image` does. It is four floats, ints or uints, as the format calls for.
void write_pixel(PixelFormat format, const void* colour, void* pixel);

// The bits of red, green, blue and alpha: floats, ints or uints, as the format calls for.
using Colour = std::array<std::uint32_t, 4>;

// Gives the colour of each pixel. A null one has the border colour of CLK_ADDRESS_CLAMP.
void read_pixels(PixelFormat format, std::span<const void* const> pixels, Colour* colours);
void read_pixel(PixelFormat format, const void* pixel, Colour* colour);

// Whether its colours are ints or uints.
bool is_integer(PixelFormat format);

} // namespace clforge::device::builtins
