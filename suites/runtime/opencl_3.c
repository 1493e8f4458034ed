// What OpenCL 2.1 to 3.0 added to the API.
/*!
[config]
kind: program
sources: check.c
api: 3.0
api_version_min: 3.0
[test] name: numeric-versions
       args: numeric-versions
[test] name: language-versions
       args: language-versions
[test] name: extensions-with-version
       args: extensions-with-version
[test] name: features-agree-with-queries
       args: features-agree-with-queries
[test] name: device-enqueue-capabilities
       args: device-enqueue-capabilities
[test] name: feature-macros
       args: feature-macros
[test] name: atomic-capabilities
       args: atomic-capabilities
[test] name: buffer-with-properties
       args: buffer-with-properties
[test] name: queue-properties-array
       args: queue-properties-array
[test] name: clone-kernel
       args: clone-kernel
[test] name: context-destructor
       args: context-destructor
[test] name: timers
       args: timers
[test] name: intermediate-language
       args: intermediate-language
!*/
#include "check.h"

// A list of versioned names, which ends with an empty one.
static const cl_name_version* named_versions(cl_device_info query) {
  const size_t size = INFO_SIZE(clGetDeviceInfo, device, query);
  EQUAL(size % sizeof(cl_name_version), 0);
  cl_name_version* list = calloc(size + 2 * sizeof *list, 1);
  if (size > 0)
    OK(clGetDeviceInfo(device, query, size, list, NULL));
  return list;
}

static bool has_name(cl_device_info query, const char* name) {
  for (const cl_name_version* each = named_versions(query); *each->name; ++each)
    if (strcmp(each->name, name) == 0)
      return true;
  return false;
}

static bool has_feature(const char* name) {
  return has_name(CL_DEVICE_OPENCL_C_FEATURES, name);
}

CHECK(numeric_versions) {
  const cl_version own = DEVICE(cl_version, CL_DEVICE_NUMERIC_VERSION);
  EQUAL(CL_VERSION_MAJOR(own) * 100 + CL_VERSION_MINOR(own) * 10, device_version());
  const cl_version all = INFO(cl_version, clGetPlatformInfo, platform, CL_PLATFORM_NUMERIC_VERSION);
  EQUAL(CL_VERSION_MAJOR(all), TEXT(clGetPlatformInfo, platform, CL_PLATFORM_VERSION)[7] - '0');
}

CHECK(language_versions) {
  if (!DEVICE(cl_bool, CL_DEVICE_COMPILER_AVAILABLE))
    skip("the device has no compiler");
  int found = 0;
  for (const cl_name_version* each = named_versions(CL_DEVICE_OPENCL_C_ALL_VERSIONS); *each->name;
       ++each) {
    SAME_TEXT(each->name, "OpenCL C");
    const cl_uint version = CL_VERSION_MAJOR(each->version) * 10 + CL_VERSION_MINOR(each->version);
    found += version == 10 || version == 11 || version == 12 || version == 30;
  }
  EQUAL(found, 4);
}

CHECK(extensions_with_version) {
  char* text = TEXT(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  for (const cl_name_version* each = named_versions(CL_DEVICE_EXTENSIONS_WITH_VERSION); *each->name;
       ++each)
    SAME_TEXT(lists(text, each->name) ? each->name : "", each->name);
  for (const char* name = strtok(text, " "); name; name = strtok(NULL, " "))
    SAME_TEXT(has_name(CL_DEVICE_EXTENSIONS_WITH_VERSION, name) ? name : "", name);
}

CHECK(features_agree_with_queries) {
  if (!DEVICE(cl_bool, CL_DEVICE_COMPILER_AVAILABLE))
    skip("the device has no compiler");
  EQUAL(has_feature("__opencl_c_images"), DEVICE(cl_bool, CL_DEVICE_IMAGE_SUPPORT));
  EQUAL(has_feature("__opencl_c_fp64"), DEVICE(cl_bitfield, CL_DEVICE_DOUBLE_FP_CONFIG) != 0);
  EQUAL(has_feature("__opencl_c_pipes"), DEVICE(cl_bool, CL_DEVICE_PIPE_SUPPORT));
  EQUAL(has_feature("__opencl_c_generic_address_space"),
        DEVICE(cl_bool, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT));
  EQUAL(has_feature("__opencl_c_work_group_collective_functions"),
        DEVICE(cl_bool, CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT));
  EQUAL(has_feature("__opencl_c_subgroups"), DEVICE(cl_uint, CL_DEVICE_MAX_NUM_SUB_GROUPS) != 0);
  EQUAL(has_feature("__opencl_c_read_write_images"),
        DEVICE(cl_uint, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS) != 0);
  EQUAL(has_feature("__opencl_c_program_scope_global_variables"),
        DEVICE(size_t, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE) != 0);
  if (is_full_profile())
    EXPECT(has_feature("__opencl_c_int64"));
}

CHECK(device_enqueue_capabilities) {
  EQUAL(has_feature("__opencl_c_device_enqueue"),
        DEVICE(cl_bitfield, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES) != 0);
}

CHECK(feature_macros) {
  char* source = NULL;
  size_t size = 0;
  FILE* text = open_memstream(&source, &size);
  for (const cl_name_version* each = named_versions(CL_DEVICE_OPENCL_C_FEATURES); *each->name;
       ++each)
    fprintf(text, "#ifndef %s\n#error %s is not defined\n#endif\n", each->name, each->name);
  fputs("#if __OPENCL_C_VERSION__ != 300\n#error the version is wrong\n#endif\n", text);
  fputs(add_source, text);
  fclose(text);
  built(source, "-cl-std=CL3.0");
}

CHECK(atomic_capabilities) {
  const cl_bitfield memory = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
  const cl_bitfield fences = memory | CL_DEVICE_ATOMIC_ORDER_ACQ_REL;
  EQUAL(DEVICE(cl_bitfield, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES) & memory, memory);
  EQUAL(DEVICE(cl_bitfield, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES) & fences, fences);
}

CHECK(buffer_with_properties) {
  cl_mem plain = MADE(clCreateBufferWithProperties(context, NULL, CL_MEM_COPY_HOST_PTR, 16,
                                                   counting(4, 3), &status));
  SAME_INTS(read_ints(plain, 4), counting(4, 3), 4);
  EQUAL(INFO_SIZE(clGetMemObjectInfo, plain, CL_MEM_PROPERTIES), 0);
  cl_mem empty =
      MADE(clCreateBufferWithProperties(context, (cl_mem_properties[]){0}, 0, 16, NULL, &status));
  EQUAL(INFO(cl_mem_properties, clGetMemObjectInfo, empty, CL_MEM_PROPERTIES), 0);
  const cl_mem_properties unknown[] = {0x7FFF, 1, 0};
  REFUSED(clCreateBufferWithProperties(context, unknown, 0, 16, NULL, &status),
          CL_INVALID_PROPERTY);
}

CHECK(queue_properties_array) {
  EQUAL(INFO_SIZE(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES_ARRAY), 0);
  const cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue made = MADE(clCreateCommandQueueWithProperties(context, device, timed, &status));
  cl_queue_properties given[3] = {0};
  EQUAL(INFO_SIZE(clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES_ARRAY), sizeof given);
  OK(clGetCommandQueueInfo(made, CL_QUEUE_PROPERTIES_ARRAY, sizeof given, given, NULL));
  EXPECT(memcmp(given, timed, sizeof given) == 0);
}

CHECK(clone_kernel) {
  cl_mem data = counting_buffer(256, 0);
  cl_kernel original = add_kernel(data, 1);
  cl_kernel clone = MADE(clCloneKernel(original, &status));
  OK(clSetKernelArg(original, 1, sizeof(cl_int), &(cl_int){20}));
  launch(clone, 256);
  launch(original, 256);
  SAME_INTS(read_ints(data, 256), counting(256, 21), 256);
}

static void CL_CALLBACK count_call(cl_context ended, void* calls) {
  (void)ended;
  ++*(_Atomic int*)calls;
}

CHECK(context_destructor) {
  static _Atomic int calls;
  cl_context other = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));
  OK(clSetContextDestructorCallback(other, count_call, (void*)&calls));
  cl_mem buffer = MADE(clCreateBuffer(other, 0, 4, NULL, &status));
  OK(clReleaseContext(other));
  EQUAL(calls, 0); // The buffer keeps it alive.
  OK(clReleaseMemObject(buffer));
  EQUAL(await(&calls, 1), 1);
}

CHECK(timers) {
  cl_ulong on_device = 0;
  cl_ulong before = 0;
  cl_ulong after = 0;
  if (INFO(cl_ulong, clGetPlatformInfo, platform, CL_PLATFORM_HOST_TIMER_RESOLUTION) == 0) {
    EQUAL(clGetHostTimer(device, &after), CL_INVALID_OPERATION);
    return;
  }
  OK(clGetDeviceAndHostTimer(device, &on_device, &before));
  pause_briefly();
  OK(clGetHostTimer(device, &after));
  AT_LEAST(after, before + 1);
}

CHECK(intermediate_language) {
  const bool has_il = *TEXT(clGetDeviceInfo, device, CL_DEVICE_IL_VERSION) != 0;
  EQUAL(*named_versions(CL_DEVICE_ILS_WITH_VERSION)->name != 0, has_il);
  if (!has_il) {
    // An empty module that is well formed: a header, three capabilities and a memory model.
    const cl_uint module[] = {0x07230203, 0x10000, 0,       1, 0,       0x20011, 4,
                              0x20011,    5,       0x20011, 6, 0x3000E, 2,       2};
    REFUSED(clCreateProgramWithIL(context, module, sizeof module, &status), CL_INVALID_OPERATION);
  }
}
