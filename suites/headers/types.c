// Sizes, alignments, signedness and layouts of the API's types.
#include "expect.h"

#define SIZED(type, size)                                                                          \
  static_assert(sizeof(type) == (size), "the size of " #type " must be " #size)
#define ALIGNED(type, size)                                                                        \
  SIZED(type, size);                                                                               \
  static_assert(alignof(type) == (size), "the alignment of " #type " must be " #size)
#define SIGNED(type, size)                                                                         \
  SIZED(type, size);                                                                               \
  static_assert((type)(-1) < 0, #type " must be signed")
#define UNSIGNED(type, size)                                                                       \
  SIZED(type, size);                                                                               \
  static_assert((type)(-1) > 0, #type " must be unsigned")
#define WORD sizeof(void*)

SIGNED(cl_char, 1);
UNSIGNED(cl_uchar, 1);
SIGNED(cl_short, 2);
UNSIGNED(cl_ushort, 2);
SIGNED(cl_int, 4);
UNSIGNED(cl_uint, 4);
SIGNED(cl_long, 8);
UNSIGNED(cl_ulong, 8);
UNSIGNED(cl_half, 2);

// A type is aligned to its size, and a vector of three is one of four.
#if SINCE(1, 1)
#define THREE(type, size) ALIGNED(type##3, (size_t)4 * (size))
#else
#define THREE(type, size) SIZED(type, size)
#endif
#define WITH_VECTORS(type, size)                                                                   \
  ALIGNED(type, size);                                                                             \
  ALIGNED(type##2, (size_t)2 * (size));                                                            \
  THREE(type, size);                                                                               \
  ALIGNED(type##4, (size_t)4 * (size));                                                            \
  ALIGNED(type##8, (size_t)8 * (size));                                                            \
  ALIGNED(type##16, (size_t)16 * (size));                                                          \
  IS(sizeof(((type##4 *)0)->s[0]), size)

WITH_VECTORS(cl_char, 1);
WITH_VECTORS(cl_uchar, 1);
WITH_VECTORS(cl_short, 2);
WITH_VECTORS(cl_ushort, 2);
WITH_VECTORS(cl_int, 4);
WITH_VECTORS(cl_uint, 4);
WITH_VECTORS(cl_long, 8);
WITH_VECTORS(cl_ulong, 8);
WITH_VECTORS(cl_float, 4);
WITH_VECTORS(cl_double, 8);

SIZED(cl_platform_id, WORD);
SIZED(cl_device_id, WORD);
SIZED(cl_context, WORD);
SIZED(cl_command_queue, WORD);
SIZED(cl_mem, WORD);
SIZED(cl_program, WORD);
SIZED(cl_kernel, WORD);
SIZED(cl_event, WORD);
SIZED(cl_sampler, WORD);

UNSIGNED(cl_bool, 4);
UNSIGNED(cl_platform_info, 4);
UNSIGNED(cl_device_info, 4);
UNSIGNED(cl_device_mem_cache_type, 4);
UNSIGNED(cl_device_local_mem_type, 4);
UNSIGNED(cl_context_info, 4);
UNSIGNED(cl_command_queue_info, 4);
UNSIGNED(cl_channel_order, 4);
UNSIGNED(cl_channel_type, 4);
UNSIGNED(cl_mem_object_type, 4);
UNSIGNED(cl_mem_info, 4);
UNSIGNED(cl_image_info, 4);
UNSIGNED(cl_addressing_mode, 4);
UNSIGNED(cl_filter_mode, 4);
UNSIGNED(cl_sampler_info, 4);
UNSIGNED(cl_program_info, 4);
UNSIGNED(cl_program_build_info, 4);
UNSIGNED(cl_kernel_info, 4);
UNSIGNED(cl_kernel_work_group_info, 4);
UNSIGNED(cl_event_info, 4);
UNSIGNED(cl_command_type, 4);
UNSIGNED(cl_profiling_info, 4);
UNSIGNED(cl_bitfield, 8);
UNSIGNED(cl_device_type, 8);
UNSIGNED(cl_device_fp_config, 8);
UNSIGNED(cl_device_exec_capabilities, 8);
UNSIGNED(cl_command_queue_properties, 8);
UNSIGNED(cl_mem_flags, 8);
UNSIGNED(cl_map_flags, 8);
SIGNED(cl_build_status, 4);
SIGNED(cl_context_properties, WORD);
SIZED(cl_image_format, 8);
IS(offsetof(cl_image_format, image_channel_order), 0);
IS(offsetof(cl_image_format, image_channel_data_type), 4);

#if SINCE(1, 1)
UNSIGNED(cl_buffer_create_type, 4);
SIZED(cl_buffer_region, 2 * WORD);
IS(offsetof(cl_buffer_region, origin), 0);
IS(offsetof(cl_buffer_region, size), WORD);
#endif

#if SINCE(1, 2)
UNSIGNED(cl_program_binary_type, 4);
UNSIGNED(cl_kernel_arg_info, 4);
UNSIGNED(cl_kernel_arg_address_qualifier, 4);
UNSIGNED(cl_kernel_arg_access_qualifier, 4);
UNSIGNED(cl_device_affinity_domain, 8);
UNSIGNED(cl_mem_migration_flags, 8);
UNSIGNED(cl_kernel_arg_type_qualifier, 8);
SIGNED(cl_device_partition_property, WORD);
SIZED(cl_image_desc, 8 * WORD + 8);
IS(offsetof(cl_image_desc, image_type), 0);
IS(offsetof(cl_image_desc, image_width), WORD);
IS(offsetof(cl_image_desc, image_height), 2 * WORD);
IS(offsetof(cl_image_desc, image_depth), 3 * WORD);
IS(offsetof(cl_image_desc, image_array_size), 4 * WORD);
IS(offsetof(cl_image_desc, image_row_pitch), 5 * WORD);
IS(offsetof(cl_image_desc, image_slice_pitch), 6 * WORD);
IS(offsetof(cl_image_desc, num_mip_levels), 7 * WORD);
IS(offsetof(cl_image_desc, num_samples), 7 * WORD + 4);
IS(offsetof(cl_image_desc, buffer), 7 * WORD + 8);
#endif

#if SINCE(2, 0)
UNSIGNED(cl_pipe_info, 4);
UNSIGNED(cl_kernel_exec_info, 4);
UNSIGNED(cl_device_svm_capabilities, 8);
UNSIGNED(cl_queue_properties, 8);
UNSIGNED(cl_svm_mem_flags, 8);
UNSIGNED(cl_sampler_properties, 8);
SIGNED(cl_pipe_properties, WORD);
#endif

#if SINCE(2, 1)
UNSIGNED(cl_kernel_sub_group_info, 4);
#endif

#if SINCE(3, 0)
UNSIGNED(cl_version, 4);
UNSIGNED(cl_device_atomic_capabilities, 8);
UNSIGNED(cl_device_device_enqueue_capabilities, 8);
UNSIGNED(cl_mem_properties, 8);
SIZED(cl_name_version, 68);
IS(offsetof(cl_name_version, version), 0);
IS(offsetof(cl_name_version, name), 4);
#endif
