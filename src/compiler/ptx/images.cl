// 2D images, and the reading of 3D ones, for NVIDIA's OpenCL driver.
//
// PTX takes an image or a sampler by name and not in a register. Here each is a 64-bit operand, and
// back/ptx_images.cpp puts the name in its place once these functions are inlined.

#define BUILTIN __attribute__((overloadable))
#define HANDLE(object) "l"(__builtin_astype(object, ulong))

constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

#define QUERY(access, image_type, instruction, name, property)                                     \
  BUILTIN int name(access image_type image) {                                                      \
    int value;                                                                                     \
    __asm__(instruction "." property ".b32 %0, [%1];" : "=r"(value) : HANDLE(image));              \
    return value;                                                                                  \
  }
#define QUERIES(access, image_type, instruction)                                                   \
  QUERY(access, image_type, instruction, get_image_width, "width")                                 \
  QUERY(access, image_type, instruction, get_image_height, "height")                               \
  QUERY(access, image_type, instruction, get_image_channel_order, "channel_order")                 \
  QUERY(access, image_type, instruction, get_image_channel_data_type, "channel_data_type")

QUERIES(read_only, image2d_t, "txq")
QUERIES(write_only, image2d_t, "suq")
QUERIES(read_only, image3d_t, "txq")
QUERY(read_only, image3d_t, "txq", get_image_depth, "depth")

#define SIZE(image) get_image_width(image), get_image_height(image)
BUILTIN int2 get_image_dim(read_only image2d_t image) { return (int2)(SIZE(image)); }
BUILTIN int2 get_image_dim(write_only image2d_t image) { return (int2)(SIZE(image)); }
BUILTIN int4 get_image_dim(read_only image3d_t image) {
  return (int4)(SIZE(image), get_image_depth(image), 0);
}

// A type is given as its name in OpenCL C, its name in PTX, and the constraint for its registers.
#define FETCH(type, in, instruction, coordinates, ...)                                             \
  {                                                                                                \
    type r, g, b, a;                                                                               \
    __asm__(instruction " {%0, %1, %2, %3}, [%4, %5, {" coordinates "}];"                          \
            : "=" in(r), "=" in(g), "=" in(b), "=" in(a)                                           \
            : HANDLE(image), HANDLE(sampler), __VA_ARGS__);                                        \
    return (type##4)(r, g, b, a);                                                                  \
  }
#define READ(name, type, ptx, in, index, index_ptx, index_in)                                      \
  BUILTIN type##4 name(read_only image2d_t image, sampler_t sampler, index##2 at)                  \
      FETCH(type, in, "tex.2d.v4." ptx "." index_ptx, "%6, %7", index_in(at.x), index_in(at.y))    \
  BUILTIN type##4 name(read_only image3d_t image, sampler_t sampler, index##4 at)                  \
      FETCH(type, in, "tex.3d.v4." ptx "." index_ptx, "%6, %7, %8, %8", index_in(at.x),            \
            index_in(at.y), index_in(at.z))

// A surface takes its channels in the order of memory.
static uint4 in_memory_order(int order, uint4 colour) {
  return order == CLK_BGRA   ? colour.zyxw
         : order == CLK_ARGB ? colour.wxyz
         : order == CLK_RA   ? colour.xwww
         : order == CLK_A    ? colour.wwww
                             : colour;
}

#define ACCESSES(suffix, type, ptx, in)                                                            \
  READ(read_image##suffix, type, ptx, in, int, "s32", "r")                                         \
  READ(read_image##suffix, type, ptx, in, float, "f32", "f")                                       \
  BUILTIN type##4 read_image##suffix(read_only image2d_t image, int2 at) {                         \
    return read_image##suffix(image, exact, at);                                                   \
  }                                                                                                \
  BUILTIN type##4 read_image##suffix(read_only image3d_t image, int4 at) {                         \
    return read_image##suffix(image, exact, at);                                                   \
  }                                                                                                \
  BUILTIN void write_image##suffix(write_only image2d_t image, int2 at, type##4 colour) {          \
    uint4 bits = in_memory_order(get_image_channel_order(image), as_uint4(colour));                \
    __asm__ volatile("sust.p.2d.v4.b32.trap [%0, {%1, %2}], {%3, %4, %5, %6};"                     \
                     :                                                                             \
                     : HANDLE(image), "r"(at.x), "r"(at.y), "r"(bits.x), "r"(bits.y), "r"(bits.z), \
                       "r"(bits.w));                                                               \
  }

ACCESSES(f, float, "f32", "f")
ACCESSES(i, int, "s32", "r")
ACCESSES(ui, uint, "s32", "r")
