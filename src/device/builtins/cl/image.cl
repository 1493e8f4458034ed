// Images and samplers. Every access to a pixel is a call of one of the three native functions of
// sampling.hpp.

#include "common.h"

typedef const global clforge_image* Image;

void __clforge_read_image(Image image, uint sampler, int x, int y, int z, int layer,
                          private void* colour);
void __clforge_sample_image(Image image, uint sampler, int dimensions, float x, float y, float z,
                            float layer, private void* colour);
void __clforge_write_image(Image image, int x, int y, int z, int layer, const private void* colour);

#define IMAGE __builtin_astype(image, Image)
#define SAMPLER ((uint)(ulong)__builtin_astype(sampler, constant void*))

// Clang calls this for a sampler that the program declares.
constant void* __translate_sampler_initializer(int bits) {
  return (constant void*)(ulong)bits;
}

// x, y, z and the layer, from the coordinates `at`.
#define PLACE_image1d_t at, 0, 0, 0
#define PLACE_image1d_buffer_t at, 0, 0, 0
#define PLACE_image1d_array_t at.x, 0, 0, at.y
#define PLACE_image2d_t at.x, at.y, 0, 0
#define PLACE_image2d_array_t at.x, at.y, 0, at.z
#define PLACE_image3d_t at.x, at.y, at.z, 0

// `Native` is the type in which native code has a colour of `T`. `n` counts the coordinates.
#define EACH_COLOUR(M, ...)                                                                        \
  M(f, float, float, __VA_ARGS__)                                                                  \
  M(i, int, int, __VA_ARGS__) M(ui, uint, uint, __VA_ARGS__) M(h, half, float, __VA_ARGS__)
#define RETURN_COLOUR(T, Native, function, ...)                                                    \
  Native##4 colour;                                                                                \
  function(IMAGE, __VA_ARGS__, &colour);                                                           \
  return __builtin_convertvector(colour, T##4)

#define READ(suffix, T, Native, access, type, n)                                                   \
  BUILTIN T##4 read_image##suffix(access type image, int##n at) {                                  \
    RETURN_COLOUR(T, Native, __clforge_read_image, 0, PLACE_##type);                               \
  }
#define WRITE(suffix, T, Native, access, type, n)                                                  \
  BUILTIN void write_image##suffix(access type image, int##n at, T##4 value) {                     \
    const Native##4 colour = __builtin_convertvector(value, Native##4);                            \
    __clforge_write_image(IMAGE, PLACE_##type, &colour);                                           \
  }
#define SAMPLE(suffix, T, Native, type, n, dimensions)                                             \
  BUILTIN T##4 read_image##suffix(read_only type image, sampler_t sampler, int##n at) {            \
    RETURN_COLOUR(T, Native, __clforge_read_image, SAMPLER, PLACE_##type);                         \
  }                                                                                                \
  BUILTIN T##4 read_image##suffix(read_only type image, sampler_t sampler, float##n at) {          \
    RETURN_COLOUR(T, Native, __clforge_sample_image, SAMPLER, dimensions, PLACE_##type);           \
  }

#define QUERY(Result, name, type, value)                                                           \
  BUILTIN Result get_image_##name(read_only type image) {                                          \
    return value;                                                                                  \
  }                                                                                                \
  BUILTIN Result get_image_##name(write_only type image) {                                         \
    return value;                                                                                  \
  }                                                                                                \
  BUILTIN Result get_image_##name(read_write type image) {                                         \
    return value;                                                                                  \
  }

#define ANY_IMAGE(type, n)                                                                         \
  EACH_COLOUR(READ, read_only, type, n)                                                            \
  EACH_COLOUR(READ, read_write, type, n)                                                           \
  EACH_COLOUR(WRITE, write_only, type, n)                                                          \
  EACH_COLOUR(WRITE, read_write, type, n)                                                          \
  QUERY(int, width, type, IMAGE->width)                                                            \
  QUERY(int, channel_order, type, IMAGE->channel_order)                                            \
  QUERY(int, channel_data_type, type, IMAGE->channel_type)
#define SAMPLED_IMAGE(type, n, dimensions)                                                         \
  ANY_IMAGE(type, n) EACH_COLOUR(SAMPLE, type, n, dimensions)

ANY_IMAGE(image1d_buffer_t, )
SAMPLED_IMAGE(image1d_t, , 1)
SAMPLED_IMAGE(image1d_array_t, 2, 1)
SAMPLED_IMAGE(image2d_t, 2, 2)
SAMPLED_IMAGE(image2d_array_t, 4, 2)
SAMPLED_IMAGE(image3d_t, 4, 3)

QUERY(int, height, image2d_t, IMAGE->height)
QUERY(int, height, image2d_array_t, IMAGE->height)
QUERY(int, height, image3d_t, IMAGE->height)
QUERY(int, depth, image3d_t, IMAGE->depth)
QUERY(int2, dim, image2d_t, (int2)(IMAGE->width, IMAGE->height))
QUERY(int2, dim, image2d_array_t, (int2)(IMAGE->width, IMAGE->height))
QUERY(int4, dim, image3d_t, (int4)(IMAGE->width, IMAGE->height, IMAGE->depth, 0))
QUERY(size_t, array_size, image1d_array_t, IMAGE->array_size)
QUERY(size_t, array_size, image2d_array_t, IMAGE->array_size)
