// What platforms, devices, contexts and command-queues say of themselves.
/*!
[config]
kind: program
sources: check.c
api: 1.2
api_version_min: 1.2
[test] name: platform
       args: platform
[test] name: device-strings
       args: device-strings
[test] name: device-ids
       args: device-ids
[test] name: device-value-sizes
       args: device-value-sizes
[test] name: work-limits
       args: work-limits
[test] name: memory-limits
       args: memory-limits
[test] name: image-limits
       args: image-limits
[test] name: floating-point
       args: floating-point
[test] name: required-extensions
       args: required-extensions
[test] name: context
       args: context
[test] name: command-queue
       args: command-queue
[test] name: sub-devices
       args: sub-devices
!*/
#include "check.h"

#include <ctype.h>

// "PREFIX<major>.<minor> <anything>". The space is required even if nothing follows it.
static bool is_version(const char* text, const char* prefix) {
  const size_t at = strlen(prefix);
  return strncmp(text, prefix, at) == 0 && isdigit(text[at]) && text[at + 1] == '.' &&
         isdigit(text[at + 2]) && text[at + 3] == ' ';
}

static bool is_profile(const char* text) {
  return strcmp(text, "FULL_PROFILE") == 0 || strcmp(text, "EMBEDDED_PROFILE") == 0;
}

static void skip_custom_device(void) {
  if (DEVICE(cl_device_type, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CUSTOM)
    skip("a custom device has no minimum limits");
}

CHECK(platform) {
  EXPECT(is_profile(TEXT(clGetPlatformInfo, platform, CL_PLATFORM_PROFILE)));
  EXPECT(is_version(TEXT(clGetPlatformInfo, platform, CL_PLATFORM_VERSION), "OpenCL "));
  EXPECT(*TEXT(clGetPlatformInfo, platform, CL_PLATFORM_NAME));
  EXPECT(*TEXT(clGetPlatformInfo, platform, CL_PLATFORM_VENDOR));
  EXPECT(!strchr(TEXT(clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS), ','));
}

CHECK(device_strings) {
  EXPECT(is_profile(TEXT(clGetDeviceInfo, device, CL_DEVICE_PROFILE)));
  EXPECT(is_version(TEXT(clGetDeviceInfo, device, CL_DEVICE_VERSION), "OpenCL "));
  EXPECT(is_version(TEXT(clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_VERSION), "OpenCL C "));
  EXPECT(*TEXT(clGetDeviceInfo, device, CL_DEVICE_NAME));
  EXPECT(*TEXT(clGetDeviceInfo, device, CL_DEVICE_VENDOR));
  EXPECT(*TEXT(clGetDeviceInfo, device, CL_DRIVER_VERSION));
  EXPECT(!strchr(TEXT(clGetDeviceInfo, device, CL_DEVICE_BUILT_IN_KERNELS), ','));
}

CHECK(device_ids) {
  const cl_device_type type = DEVICE(cl_device_type, CL_DEVICE_TYPE) & ~CL_DEVICE_TYPE_DEFAULT;
  cl_device_id found[256];
  cl_uint count = 0;
  OK(clGetDeviceIDs(platform, type, 256, found, &count));
  int times = 0;
  for (cl_uint i = 0; i < count; ++i)
    times += found[i] == device;
  EQUAL(times, 1);
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 0, NULL, &count));
  EQUAL(count, 1);
  EXPECT(DEVICE(cl_platform_id, CL_DEVICE_PLATFORM) == platform);
  EXPECT(DEVICE(cl_device_id, CL_DEVICE_PARENT_DEVICE) == NULL);
  OK(clRetainDevice(device));
  EQUAL(DEVICE(cl_uint, CL_DEVICE_REFERENCE_COUNT), 1); // A root device's never changes.
  OK(clReleaseDevice(device));
}

CHECK(device_value_sizes) {
  (void)DEVICE(cl_uint, CL_DEVICE_VENDOR_ID);
  (void)DEVICE(cl_uint, CL_DEVICE_MAX_CLOCK_FREQUENCY);
  (void)DEVICE(cl_uint, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
  (void)DEVICE(cl_ulong, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  (void)DEVICE(size_t, CL_DEVICE_PROFILING_TIMER_RESOLUTION);
  (void)DEVICE(cl_uint, CL_DEVICE_PARTITION_MAX_SUB_DEVICES);
  (void)DEVICE(cl_device_affinity_domain, CL_DEVICE_PARTITION_AFFINITY_DOMAIN);
  EXPECT(DEVICE(cl_device_mem_cache_type, CL_DEVICE_GLOBAL_MEM_CACHE_TYPE) <= CL_READ_WRITE_CACHE);
  EXPECT(DEVICE(cl_device_local_mem_type, CL_DEVICE_LOCAL_MEM_TYPE) <= CL_GLOBAL);
  EXPECT(DEVICE(cl_bool, CL_DEVICE_ERROR_CORRECTION_SUPPORT) <= CL_TRUE);
  EXPECT(DEVICE(cl_bool, CL_DEVICE_HOST_UNIFIED_MEMORY) <= CL_TRUE);
  EXPECT(DEVICE(cl_bool, CL_DEVICE_ENDIAN_LITTLE) <= CL_TRUE);
  EXPECT(DEVICE(cl_bool, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC) <= CL_TRUE);
  EQUAL(DEVICE(cl_bool, CL_DEVICE_AVAILABLE), CL_TRUE);
  const cl_uint bits = DEVICE(cl_uint, CL_DEVICE_ADDRESS_BITS);
  EXPECT(bits == 32 || bits == 64);
}

CHECK(work_limits) {
  skip_custom_device();
  AT_LEAST(DEVICE(cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS), 1);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE), 1);
  const cl_uint dimensions = DEVICE(cl_uint, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  AT_LEAST(dimensions, 3);
  EQUAL(INFO_SIZE(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES),
        dimensions * sizeof(size_t));
  EXPECT(DEVICE(cl_device_exec_capabilities, CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_KERNEL);
  EXPECT(DEVICE(cl_bitfield, CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_PROFILING_ENABLE);
  if (is_full_profile())
    EXPECT(DEVICE(cl_bool, CL_DEVICE_COMPILER_AVAILABLE));
  if (DEVICE(cl_bool, CL_DEVICE_COMPILER_AVAILABLE))
    EXPECT(DEVICE(cl_bool, CL_DEVICE_LINKER_AVAILABLE));
}

CHECK(memory_limits) {
  skip_custom_device();
  const bool full = is_full_profile();
  const cl_ulong mib = 1 << 20;
  const cl_ulong global = DEVICE(cl_ulong, CL_DEVICE_GLOBAL_MEM_SIZE);
  const cl_ulong largest = DEVICE(cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  AT_LEAST(largest, global / 4 < 1024 * mib ? global / 4 : 1024 * mib);
  AT_LEAST(largest, full ? 32 * mib : mib);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_MAX_PARAMETER_SIZE), full ? 1024 : 256);
  AT_LEAST(DEVICE(cl_ulong, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), full ? 65536 : 1024);
  AT_LEAST(DEVICE(cl_uint, CL_DEVICE_MAX_CONSTANT_ARGS), full ? 8 : 4);
  AT_LEAST(DEVICE(cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE), full ? 32768 : 1024);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_PRINTF_BUFFER_SIZE), full ? mib : 1024);
  AT_LEAST(DEVICE(cl_uint, CL_DEVICE_MEM_BASE_ADDR_ALIGN), full ? 1024 : 512); // In bits.
}

CHECK(image_limits) {
  skip_custom_device();
  if (!DEVICE(cl_bool, CL_DEVICE_IMAGE_SUPPORT))
    skip("the device has no images");
  const bool full = is_full_profile();
  AT_LEAST(DEVICE(cl_uint, CL_DEVICE_MAX_READ_IMAGE_ARGS), full ? 128 : 8);
  AT_LEAST(DEVICE(cl_uint, CL_DEVICE_MAX_WRITE_IMAGE_ARGS), full ? 8 : 1);
  AT_LEAST(DEVICE(cl_uint, CL_DEVICE_MAX_SAMPLERS), full ? 16 : 8);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_IMAGE2D_MAX_WIDTH), full ? 8192 : 2048);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_IMAGE2D_MAX_HEIGHT), full ? 8192 : 2048);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_IMAGE3D_MAX_WIDTH), full ? 2048 : 0);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_IMAGE3D_MAX_HEIGHT), full ? 2048 : 0);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_IMAGE3D_MAX_DEPTH), full ? 2048 : 0);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), full ? 65536 : 2048);
  AT_LEAST(DEVICE(size_t, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), full ? 2048 : 256);
}

CHECK(floating_point) {
  skip_custom_device();
  const char* extensions = TEXT(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  const cl_device_fp_config basic = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
  if (is_full_profile())
    EQUAL(DEVICE(cl_device_fp_config, CL_DEVICE_SINGLE_FP_CONFIG) & basic, basic);
  const bool has_double = lists(extensions, "cl_khr_fp64");
  const cl_device_fp_config doubles = DEVICE(cl_device_fp_config, CL_DEVICE_DOUBLE_FP_CONFIG);
  const cl_device_fp_config required = basic | CL_FP_FMA | CL_FP_DENORM;
  EQUAL(has_double ? doubles & required : doubles, has_double ? required : 0);
  EQUAL(DEVICE(cl_uint, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE) != 0, has_double);
  EQUAL(DEVICE(cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE) != 0, has_double);
  if (!lists(extensions, "cl_khr_fp16")) {
    EQUAL(DEVICE(cl_uint, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), 0);
    EQUAL(DEVICE(cl_uint, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), 0);
  }
}

CHECK(required_extensions) {
  if (!is_full_profile())
    skip("only the full profile requires these");
  skip_custom_device();
  const char* extensions = TEXT(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  EXPECT(lists(extensions, "cl_khr_byte_addressable_store"));
  EXPECT(lists(extensions, "cl_khr_global_int32_base_atomics"));
  EXPECT(lists(extensions, "cl_khr_global_int32_extended_atomics"));
  EXPECT(lists(extensions, "cl_khr_local_int32_base_atomics"));
  EXPECT(lists(extensions, "cl_khr_local_int32_extended_atomics"));
}

CHECK(context) {
  EQUAL(INFO(cl_uint, clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES), 1);
  EXPECT(INFO(cl_device_id, clGetContextInfo, context, CL_CONTEXT_DEVICES) == device);
  cl_context_properties given[3] = {1, 1, 1};
  EQUAL(INFO_SIZE(clGetContextInfo, context, CL_CONTEXT_PROPERTIES), sizeof given);
  OK(clGetContextInfo(context, CL_CONTEXT_PROPERTIES, sizeof given, given, NULL));
  EQUAL(given[0], CL_CONTEXT_PLATFORM);
  EQUAL(given[1], platform);
  EQUAL(given[2], 0);

  const cl_device_type type = DEVICE(cl_device_type, CL_DEVICE_TYPE) & ~CL_DEVICE_TYPE_DEFAULT;
  cl_context other = MADE(clCreateContextFromType(given, type, NULL, NULL, &status));
  AT_LEAST(INFO(cl_uint, clGetContextInfo, other, CL_CONTEXT_NUM_DEVICES), 1);
  OK(clRetainContext(other));
  EQUAL(INFO(cl_uint, clGetContextInfo, other, CL_CONTEXT_REFERENCE_COUNT), 2);
  OK(clReleaseContext(other));
  OK(clReleaseContext(other));
}

CHECK(command_queue) {
  cl_command_queue timed =
      MADE(clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status));
  EXPECT(INFO(cl_context, clGetCommandQueueInfo, timed, CL_QUEUE_CONTEXT) == context);
  EXPECT(INFO(cl_device_id, clGetCommandQueueInfo, timed, CL_QUEUE_DEVICE) == device);
  EQUAL(INFO(cl_bitfield, clGetCommandQueueInfo, timed, CL_QUEUE_PROPERTIES),
        CL_QUEUE_PROFILING_ENABLE);
  OK(clRetainCommandQueue(timed));
  EQUAL(INFO(cl_uint, clGetCommandQueueInfo, timed, CL_QUEUE_REFERENCE_COUNT), 2);
  OK(clReleaseCommandQueue(timed));
  OK(clFlush(timed));
  OK(clFinish(timed));
  OK(clReleaseCommandQueue(timed));
}

CHECK(sub_devices) {
  cl_device_partition_property ways[16] = {0};
  OK(clGetDeviceInfo(device, CL_DEVICE_PARTITION_PROPERTIES, sizeof ways, ways, NULL));
  bool divides_equally = false;
  for (int i = 0; i < 16; ++i)
    divides_equally |= ways[i] == CL_DEVICE_PARTITION_EQUALLY;
  const cl_uint units = DEVICE(cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS);
  if (!divides_equally || units < 2)
    skip("the device cannot be partitioned equally");
  const cl_device_partition_property singly[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  cl_device_id* parts = calloc(units, sizeof *parts);
  cl_uint count = 0;
  OK(clCreateSubDevices(device, singly, units, parts, &count));
  EQUAL(count, units);
  EQUAL(INFO(cl_uint, clGetDeviceInfo, parts[0], CL_DEVICE_MAX_COMPUTE_UNITS), 1);
  EXPECT(INFO(cl_device_id, clGetDeviceInfo, parts[0], CL_DEVICE_PARENT_DEVICE) == device);
  OK(clReleaseDevice(parts[0]));
}
