// Past the border, the nearest pixel is read.
constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// A 3x3 Gaussian blur: the weights are 1 2 1 in each direction, and add up to 16.
kernel void blur(read_only image2d_t source, write_only image2d_t result) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  uint4 sum = 0;
  for (int y = -1; y <= 1; ++y)
    for (int x = -1; x <= 1; ++x)
      sum += (2 - abs(x)) * (2 - abs(y)) * read_imageui(source, clamped, at + (int2)(x, y));
  write_imageui(result, at, (sum + 8) / 16);
}
