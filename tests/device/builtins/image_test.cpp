#include "device/builtins/sampling.hpp"
#include "harness/sandbox.hpp"

#include <CL/cl.h>
#include <rapidcheck/gtest.h>

#include <bit>
#include <cmath>

namespace clforge::test {
namespace {

using namespace device::builtins;
using Floats = std::array<float, 4>;
using Ints = std::array<int, 4>;

template <typename Components>
std::uint64_t stored(PixelFormat format, const Components& colour) {
  std::uint64_t pixel = 0;
  write_pixel(format, &colour, &pixel);
  return pixel;
}

Colour read_pixel(PixelFormat format, const void* pixel) {
  Colour colour;
  read_pixels(format, {&pixel, 1}, &colour);
  return colour;
}

Floats loaded(PixelFormat format, std::uint64_t pixel) {
  return std::bit_cast<Floats>(read_pixel(format, &pixel));
}

TEST(Pixel, WritesRoundToEvenAndSaturate) {
  EXPECT_EQ(stored({CL_RGBA, CL_UNORM_INT8}, Floats{0.5F, 2, -1, NAN}), 0x0000ff80U);
  EXPECT_EQ(stored({CL_RG, CL_SNORM_INT16}, Floats{-2, 1}), 0x7fff8000U);
  EXPECT_EQ(stored({CL_RGBA, CL_SIGNED_INT8}, Ints{-200, 200, -1, 5}), 0x05ff7f80U);
  EXPECT_EQ(stored({CL_RG, CL_UNSIGNED_INT16}, Ints{-1, 7}), 0x0007ffffU);
  EXPECT_EQ(stored({CL_RA, CL_HALF_FLOAT}, Floats{1, 9, 9, 1e6}), 0x7c003c00U);
}

TEST(Pixel, ChannelsLieWhereTheirOrderSays) {
  const Ints colour = {1, 2, 3, 4};
  EXPECT_EQ(stored({CL_BGRA, CL_UNSIGNED_INT8}, colour), 0x04010203U);
  EXPECT_EQ(stored({CL_ARGB, CL_UNSIGNED_INT8}, colour), 0x03020104U);
  EXPECT_EQ(stored({CL_ABGR, CL_UNSIGNED_INT8}, colour), 0x01020304U);
  EXPECT_EQ(stored({CL_RGB, CL_UNORM_SHORT_565}, Floats{1, 0, 0, 1}), 0xf800U);
  EXPECT_EQ(stored({CL_RGB, CL_UNORM_SHORT_555}, Floats{0, 1, 0, 1}), 0x03e0U);
  EXPECT_EQ(stored({CL_RGBx, CL_UNORM_INT_101010}, Floats{1, 0, 1, 1}), 0x3ff003ffU);
  EXPECT_EQ(stored({CL_RGBA, CL_UNORM_INT_101010_2}, Floats{1, 0, 0, 1}), 0xffc00003U);
}

TEST(Pixel, ReadsFillInMissingChannels) {
  EXPECT_THAT(loaded({CL_R, CL_SNORM_INT8}, 0x80), ElementsAre(-1, 0, 0, 1));
  EXPECT_THAT(loaded({CL_A, CL_UNORM_INT8}, 51), ElementsAre(0, 0, 0, 0.2F));
  EXPECT_THAT(loaded({CL_INTENSITY, CL_HALF_FLOAT}, 0x4000), ElementsAre(2, 2, 2, 2));
  EXPECT_THAT(loaded({CL_LUMINANCE, CL_HALF_FLOAT}, 0x4000), ElementsAre(2, 2, 2, 1));
  EXPECT_THAT(read_pixel({CL_R, CL_SIGNED_INT8}, "\xff"), ElementsAre(~0U, 0, 0, 1));
  EXPECT_THAT(read_pixel({CL_RG, CL_SIGNED_INT8}, nullptr), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(read_pixel({CL_RA, CL_FLOAT}, nullptr), ElementsAre(0, 0, 0, 0));
}

TEST(Pixel, ForbiddenFormatsHaveNoSize) {
  for (const PixelFormat format : {PixelFormat{CL_RGB, CL_UNORM_INT8},
                                   {CL_RGBA, CL_UNORM_SHORT_565},
                                   {CL_BGRA, CL_FLOAT},
                                   {CL_INTENSITY, CL_SIGNED_INT8},
                                   {CL_RGB, 0},
                                   {0, CL_FLOAT}})
    EXPECT_EQ(pixel_size(format), 0U);
}

TEST(Pixel, EachFormatKeepsWhatWasReadFromIt) {
  ASSERT_GT(pixel_formats().size(), 11U);
  for (const PixelFormat format : pixel_formats())
    for (const char byte : {'\x01', '\x25', '\x3a'}) {
      const std::string pixel(pixel_size(format), byte);
      std::string copy(pixel.size() + 1, '#');
      write_pixel(format, read_pixel(format, pixel.data()).data(), copy.data());
      EXPECT_EQ(copy, pixel + "#") << format.channel_order << " " << format.channel_type;
    }
}

// Four pixels wide, two high and two deep. Each is 10 + x + 10 y + 100 z, and -1 is padding.
struct Box {
  std::array<float, 24> pixels = {10,  11,  12,  13,  -1, 20,  21,  22,  23,  -1, -1, -1,
                                  110, 111, 112, 113, -1, 120, 121, 122, 123, -1, -1, -1};
  clforge_image image = {
      reinterpret_cast<unsigned char*>(pixels.data()), 4, 2, 2, 0, 20, 48, CL_R, CL_FLOAT, 4};

  float sample(unsigned sampler, int dimensions, float x, float y = 0, float z = 0,
               float layer = 0) const {
    Colour colour;
    sample_image(&image, sampler, dimensions, x, y, z, layer, &colour);
    return std::bit_cast<float>(colour[0]);
  }
};

constexpr unsigned linear = CLFORGE_SAMPLER_FILTER_LINEAR;
constexpr unsigned repeat = CLFORGE_SAMPLER_NORMALIZED | CLFORGE_SAMPLER_ADDRESS_REPEAT;
constexpr unsigned mirror = CLFORGE_SAMPLER_NORMALIZED | CLFORGE_SAMPLER_ADDRESS_MIRRORED_REPEAT;

TEST(Sampling, AddressesPastTheEdge) {
  const Box box;
  EXPECT_EQ(box.sample(CLFORGE_SAMPLER_ADDRESS_CLAMP, 1, -0.25F), 0);
  EXPECT_EQ(box.sample(CLFORGE_SAMPLER_ADDRESS_CLAMP_TO_EDGE, 2, 9, -9), 13);
  EXPECT_EQ(box.sample(repeat, 1, 1.3F), 11);
  EXPECT_EQ(box.sample(repeat, 1, -0.1F), 13);
  EXPECT_EQ(box.sample(mirror, 1, 1.3F), 12);
  EXPECT_EQ(box.sample(mirror, 1, -0.1F), 10);
}

TEST(Sampling, FiltersAlongEachAxisOfTheImage) {
  const Box box;
  EXPECT_EQ(box.sample(linear, 3, 1.75F, 1, 1.25F), 10 + 1.25F + 5 + 75);
  EXPECT_EQ(box.sample(linear | CLFORGE_SAMPLER_ADDRESS_CLAMP, 1, 0), 5);
  EXPECT_EQ(box.sample(linear | repeat, 1, 0), 11.5F);
  EXPECT_EQ(box.sample(linear | mirror, 1, 1), 13);
}

TEST(Sampling, RoundsAndClampsTheLayer) {
  Box box;
  box.image.depth = 1;
  box.image.array_size = 2;
  EXPECT_EQ(box.sample(linear, 2, 0.5F, 0.5F, 0, 0.5F), 10);
  EXPECT_EQ(box.sample(repeat, 2, 0, 0, 0, 0.6F), 110);
  EXPECT_EQ(box.sample(CLFORGE_SAMPLER_ADDRESS_CLAMP, 2, 0, 0, 0, 7), 110);
}

RC_GTEST_PROP(Sampling, ReadsNoPaddingAtAnyCoordinates, (unsigned sampler, Colour bits)) {
  const auto at = std::bit_cast<Floats>(bits);
  RC_ASSERT(Box().sample(sampler & 0x3f, 3, at[0], at[1], at[2], at[3]) >= 0);
}

TEST(Sampling, WritesOnlyInsideTheImage) {
  Box box;
  const auto colour = std::bit_cast<Colour>(Floats{7});
  for (const Ints at : {Ints{4}, {-1, 1}, {0, 2}, {0, 0, 2}, {0, 0, 0, 1}, {3, 1, 1}})
    write_image(&box.image, at[0], at[1], at[2], at[3], &colour);
  auto expected = Box().pixels;
  expected[20] = 7;
  EXPECT_EQ(box.pixels, expected);
}

} // namespace
} // namespace clforge::test
