// The builtins as kernels call them.

#include "device/builtins/run_kernel.hpp"
#include "harness/sandbox.hpp"

#include <CL/cl.h>

#include <numeric>

namespace clforge::test {
namespace {

TEST(Kernels, PassOnTheBuiltInDevice) {
  const RunResult result = Sandbox().clforge(
      {"test", "--device", "builtin", "--json", source_folder() / "tests/device/builtins/kernels"});
  EXPECT_THAT(result, Exits(0));
  EXPECT_THAT(result.output, HasSubstr("\"skip\": 0"));
}

TEST(Kernels, PrintEachKindOfArgument) {
  EXPECT_EQ(run_kernel(R"(
    kernel void k() {
      const int good = printf("%v3hhd|%c|%.1v2hf|%s|%g|%v2lu|%.0v4lf|", (char3)(1, -2, 3), 'x',
                              (half2)(0.5h, 2), "text", 0.25f, (ulong2)(1, -1), (double4)7);
      const int bad = printf("%s|", 1);
      printf("%d %d", good, bad);
      printf("\n");
    })",
                       1),
            "1,-2,3|x|0.5,2.0|text|0.25|1,18446744073709551615|7,7,7,7|%s|0 -1\n");
}

// Two pixels along each axis, and three layers. Each pixel holds its index.
struct Image {
  Image(int dimensions, bool is_array) {
    std::iota(pixels.begin(), pixels.end(), 0.F);
    image.height = dimensions > 1 ? 2 : 1;
    image.depth = dimensions > 2 ? 2 : 1;
    image.array_size = is_array ? 3 : 0;
    image.slice_pitch = image.row_pitch * image.height;
  }

  std::array<float, 12> pixels;
  clforge_image image = {
      reinterpret_cast<unsigned char*>(pixels.data()), 2, 1, 1, 0, 8, 0, CL_R, CL_FLOAT, 4};
};

TEST(Kernels, ReadAndWriteEachTypeOfImage) {
  struct Case {
    std::string type;
    int dimensions;
    std::string at;
    int index;
  };
  for (const Case& test : {Case{"image1d_t", 1, "1", 1},
                           {"image1d_buffer_t", 1, "1", 1},
                           {"image1d_array_t", 1, "(int2)(1, 2)", 5},
                           {"image2d_t", 2, "(int2)(0, 1)", 2},
                           {"image2d_array_t", 2, "(int4)(1, 0, 2, 9)", 9},
                           {"image3d_t", 3, "(int4)(0, 1, 1, 9)", 6}}) {
    const bool is_array = test.type.ends_with("array_t");
    Image in(test.dimensions, is_array);
    Image both(test.dimensions, is_array);
    Image out(test.dimensions, is_array);
    run_kernel("#define IMAGE " + test.type + "\n#define AT " + test.at + R"(
      kernel void k(read_only IMAGE in, read_write IMAGE both, write_only IMAGE out) {
        write_imageh(both, AT, read_imageh(in, AT) + 20);
        write_imagef(out, AT, read_imagef(both, AT) + 100);
      })",
               1, {in.image, both.image, out.image});
    auto expected = in.pixels;
    expected[test.index] += 120;
    EXPECT_EQ(out.pixels, expected) << test.type;
  }
}

TEST(Kernels, SampleAndQueryImages) {
  Image line(1, false);
  Image lines(1, true);
  Image planes(2, true);
  Image box(3, false);
  const device::SamplerArgument clamp{CLFORGE_SAMPLER_ADDRESS_CLAMP};
  EXPECT_EQ(run_kernel(R"(
    constant sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    kernel void k(image1d_t line, image1d_array_t lines, image2d_array_t planes, image3d_t box,
                  sampler_t clamp) {
      const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
      printf("%g %g %g %g %g %v4hlg|", read_imagef(line, repeat, 2.75f).x,
             read_imagef(lines, linear, (float2)(1, 1.25f)).x,
             read_imagef(planes, linear, (float4)(1, 1, 2, 0)).x,
             read_imagef(box, linear, (float4)1).x, read_imagef(box, clamp, (int4)1).x,
             read_imagef(box, clamp, (int4)2));
      printf("%d %d %v4hld %v2hld %lu %d", get_image_width(line), get_image_depth(box),
             get_image_dim(box), get_image_dim(planes), get_image_array_size(lines),
             get_image_channel_order(box) == CLK_R && get_image_channel_data_type(box) == CLK_FLOAT);
    })",
                       1, {line.image, lines.image, planes.image, box.image, clamp}),
            "1 2.5 9.5 3.5 7 0,0,0,1|2 2 2,2,2,0 2,2 3 1");
}

} // namespace
} // namespace clforge::test
