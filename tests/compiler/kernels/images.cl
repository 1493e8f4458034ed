/*!
[config]
need_image_support: true

[test]
name: constant samplers and none
kernel_name: sample
arg_in: 0 image float4 range 0 image_width 2 image_height 2 \
        image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 buffer float4[5] 0 0 0 0  4 5 6 7  6 7 8 9  8 9 10 11  2 2 1 1 tolerance 0.01

[test]
name: a volume and an unused image
kernel_name: volume
arg_in: 0 image int4 range 0 image_width 2 image_height 2 image_depth 2 \
        image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_in: 1 image int4 range 0 image_width 1 image_height 1 \
        image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 2 buffer int4[2] 20 21 22 23  2 2 2 0

[test]
name: channels in another order
kernel_name: paint
arg_out: 0 image uchar4 51 0 255 102 image_width 1 image_height 1 \
         image_channel_order BGRA image_channel_data_type UNORM_INT8
!*/
constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

static float4 look_up(read_only image2d_t image, sampler_t sampler, float x, float y) {
  return read_imagef(image, sampler, (float2)(x, y));
}

kernel void sample(read_only image2d_t image, global float4* out) {
  const sampler_t tiled = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
  const sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  out[0] = look_up(image, border, 5, 0);
  out[1] = look_up(image, tiled, 1.75f, 0.25f);
  out[2] = look_up(image, smooth, 0.5f, 0.5f);
  out[3] = read_imagef(image, (int2)(0, 1));
  out[4] = (float4)(convert_float2(get_image_dim(image)), get_image_channel_order(image) == CLK_RGBA,
                    get_image_channel_data_type(image) == CLK_FLOAT);
}

kernel void volume(read_only image3d_t image, read_only image2d_t unused, global int4* out) {
  out[0] = read_imagei(image, border, (int4)(1, 0, 1, 0));
  out[1] = get_image_dim(image);
}

kernel void paint(write_only image2d_t image) {
  write_imagef(image, (int2)(0, 0), (float4)(1, 0, 0.2f, 0.4f));
}
