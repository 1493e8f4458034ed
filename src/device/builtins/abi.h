#ifndef CLFORGE_DEVICE_ABI_H
#define CLFORGE_DEVICE_ABI_H

/* What compiled kernels and the device's native code agree on. It is read as C++ and as OpenCL C.
 * Calls between the two pass only scalars and pointers, whose convention no compiler disputes. */

#if defined(__OPENCL_C_VERSION__) || defined(__OPENCL_CPP_VERSION__)
typedef unsigned long clforge_u64;
#define CLFORGE_GLOBAL __global
#define CLFORGE_LOCAL __local
#else
#include <cstdint>
using clforge_u64 = std::uint64_t;
#define CLFORGE_GLOBAL
#define CLFORGE_LOCAL
#endif

/* Sub-groups are runs of this many work-items, by linear local id. The last may be shorter. */
#define CLFORGE_SUB_GROUP_SIZE 32

/* In a kernel, an image is a pointer to this. */
typedef struct clforge_image {
  CLFORGE_GLOBAL unsigned char* data;
  clforge_u64 width, height, depth; /* 1 where the image has no such dimension. */
  clforge_u64 array_size;           /* 0 unless it is an array. */
  clforge_u64 row_pitch;
  clforge_u64 slice_pitch; /* Between the slices of a 3D image, or the images of any array. */
  unsigned int channel_order, channel_type; /* The API's constants, such as CL_RGBA. */
  unsigned int pixel_size;
} clforge_image;

/* In a kernel, a sampler is a pointer whose address is these bits, as Clang's CLK_ constants have
 * them. */
#define CLFORGE_SAMPLER_NORMALIZED 0x01u
#define CLFORGE_SAMPLER_ADDRESS_BITS 0x0eu
#define CLFORGE_SAMPLER_ADDRESS_NONE 0x00u
#define CLFORGE_SAMPLER_ADDRESS_CLAMP_TO_EDGE 0x02u
#define CLFORGE_SAMPLER_ADDRESS_CLAMP 0x04u
#define CLFORGE_SAMPLER_ADDRESS_REPEAT 0x06u
#define CLFORGE_SAMPLER_ADDRESS_MIRRORED_REPEAT 0x08u
#define CLFORGE_SAMPLER_FILTER_NEAREST 0x10u
#define CLFORGE_SAMPLER_FILTER_LINEAR 0x20u

/* All that a work-item knows of its place. Dimensions past `dimensions` have size 1 and id 0. */
typedef struct clforge_work_item {
  clforge_u64 local_id[3];
  clforge_u64 local_size[3]; /* Less than enqueued in the last work-group of a non-uniform range. */
  clforge_u64 enqueued_local_size[3];
  clforge_u64 group_id[3];
  clforge_u64 group_count[3];
  clforge_u64 global_size[3];
  clforge_u64 global_offset[3];
  clforge_u64 dimensions;
  /* All local memory of the work-group, the work-item's stack, and the private variables of checked
   * code. Any other address is global. */
  CLFORGE_LOCAL unsigned char* local_memory;
  clforge_u64 local_memory_size;
  clforge_u64 stack_begin, stack_end;
  clforge_u64 private_begin, private_size;
  /* Eight bytes for each work-item of the work-group, for collective functions to trade values. */
  CLFORGE_GLOBAL clforge_u64* exchange;
  /* A `std::string` that collects what the work-group prints. */
  CLFORGE_GLOBAL void* printed;
  /* The scheduler's own, for the barrier functions. */
  CLFORGE_GLOBAL void* scheduler;
  /* The `checks::Context` of checked code. */
  CLFORGE_GLOBAL void* checker;
} clforge_work_item;

#if defined(__OPENCL_C_VERSION__) || defined(__OPENCL_CPP_VERSION__)
/* What builtins may call that the JIT provides. The first is no call in the end: each function that
 * reaches it gets the work-item as a hidden argument. */
const __private clforge_work_item* __clforge_work_item(void) __attribute__((const));
void __clforge_work_group_barrier(__global void* scheduler, unsigned int fence_flags)
    __attribute__((convergent));
void __clforge_sub_group_barrier(__global void* scheduler, unsigned int fence_flags)
    __attribute__((convergent));
#endif

#endif
