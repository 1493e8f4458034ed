/*!
[config]
need_image_support: true

[test]
name: swaps left and right
global_size: 2 2
arg_in:  source image uchar4   1  2  3  4    5  6  7  8 \
                              11 12 13 14   15 16 17 18 \
         image_width 2 image_height 2 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_in:  nearest sampler normalized_coords 0 addressing_mode clamp_to_edge filter_mode nearest
arg_out: target image uchar4   5  6  7  8    1  2  3  4 \
                              15 16 17 18   11 12 13 14 \
         image_width 2 image_height 2 image_channel_order RGBA image_channel_data_type UNORM_INT8
!*/
kernel void mirror(read_only image2d_t source, sampler_t nearest, write_only image2d_t target) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  int2 from = (int2)(get_image_width(source) - 1 - at.x, at.y);
  write_imagef(target, at, read_imagef(source, nearest, from));
}
