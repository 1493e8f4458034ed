// Reading and writing images in kernels.
/*!
[config]
clc_version_min: 12
clc_version_max: 12
need_image_support: true
kernel_name: sample

[test]
name: clamp to edge
global_size: 4
arg_in: image image float4 0 0 0 1  10 0 0 1  20 0 0 1  30 0 0 1 \
        image_type 2d image_width 4 image_height 1 \
        image_channel_order RGBA image_channel_data_type FLOAT
arg_in: sampler sampler normalized_coords 0 addressing_mode clamp_to_edge filter_mode nearest
arg_in: at buffer float[4] -3 1.5 2.5 9
arg_out: out buffer float[4] 0 10 20 30

[test]
name: clamp to border
global_size: 4
arg_in: image image float4 0 0 0 1  10 0 0 1  20 0 0 1  30 0 0 1 \
        image_type 2d image_width 4 image_height 1 \
        image_channel_order RGBA image_channel_data_type FLOAT
arg_in: sampler sampler normalized_coords 0 addressing_mode clamp filter_mode nearest
arg_in: at buffer float[4] -3 1.5 3.5 9
arg_out: out buffer float[4] 0 10 30 0

[test]
name: repeat
global_size: 4
arg_in: image image float4 0 0 0 1  10 0 0 1  20 0 0 1  30 0 0 1 \
        image_type 2d image_width 4 image_height 1 \
        image_channel_order RGBA image_channel_data_type FLOAT
arg_in: sampler sampler normalized_coords 1 addressing_mode repeat filter_mode nearest
arg_in: at buffer float[4] -0.125 0.375 1.375 2.625
arg_out: out buffer float[4] 30 10 10 20

[test]
name: mirrored repeat
global_size: 4
arg_in: image image float4 0 0 0 1  10 0 0 1  20 0 0 1  30 0 0 1 \
        image_type 2d image_width 4 image_height 1 \
        image_channel_order RGBA image_channel_data_type FLOAT
arg_in: sampler sampler normalized_coords 1 addressing_mode mirrored_repeat filter_mode nearest
arg_in: at buffer float[4] -0.375 0.375 1.125 2.625
arg_out: out buffer float[4] 10 10 30 20

# The specification sets no bound on the error of filtering.
[test]
name: linear filter
kernel_name: blend
arg_in: image image uchar4 0 0 0 0  255 255 255 255 image_type 2d image_width 2 image_height 1 \
        image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: out buffer float[2] 0.25 0.5 tolerance 0.02

[test]
name: read without a sampler, and write with saturation
kernel_name: scale
global_size: 2
arg_in: in image int4 0 1 2 3  -1 100 4 5 image_type 2d image_width 2 image_height 1 \
        image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: out image uchar4 0 51 102 153  0 255 204 255 image_type 2d image_width 2 image_height 1 \
         image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: size buffer int2[2] repeat 2 1
!*/

kernel void sample(read_only image2d_t image, sampler_t sampler, global const float* at,
                   global float* out) {
  out[get_global_id(0)] = read_imagef(image, sampler, (float2)(at[get_global_id(0)], 0.5f)).x;
}

kernel void blend(read_only image2d_t image, global float* out) {
  const sampler_t linear =
      CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  out[0] = read_imagef(image, linear, (float2)(0.75f, 0.5f)).x;
  out[1] = read_imagef(image, linear, (float2)(1.0f, 0.5f)).w;
}

kernel void scale(read_only image2d_t in, write_only image2d_t out, global int2* size) {
  const int2 at = (int2)(get_global_id(0), 0);
  write_imagef(out, at, convert_float4(read_imagei(in, at)) * 0.2f);
  size[at.x] = get_image_dim(in);
}
