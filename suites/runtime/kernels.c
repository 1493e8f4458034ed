// Kernel objects, their arguments and their launches.
/*!
[config]
kind: program
sources: check.c
api: 1.2
api_version_min: 1.2
[test] name: info
       args: info
[test] name: attributes
       args: attributes
[test] name: argument-info
       args: argument-info
[test] name: work-group-info
       args: work-group-info
[test] name: no-required-size
       args: no-required-size
[test] name: argument-errors
       args: argument-errors
[test] name: unset-argument
       args: unset-argument
[test] name: null-buffer
       args: null-buffer
[test] name: range-errors
       args: range-errors
[test] name: required-size
       args: required-size
[test] name: empty-range
       args: empty-range
[test] name: arguments-are-taken-at-enqueue
       args: arguments-are-taken-at-enqueue
[test] name: largest-work-group
       args: largest-work-group
[test] name: struct-argument
       args: struct-argument
[test] name: printf
       args: printf
!*/
#include "check.h"

#include <unistd.h>

static const char* const source =
    "kernel __attribute__((reqd_work_group_size(1, 1, 1)))\n"
    "void shapes(global const float4* restrict in, constant int* table, local int* scratch,\n"
    "            unsigned int count) {}\n"
    "kernel void is_null(global int* out, global int* maybe) { *out = maybe == 0; }\n";

static cl_kernel named(const char* name) {
  return kernel_from(source, "-cl-kernel-arg-info", name);
}

static cl_int enqueue(cl_kernel kernel, cl_uint dimensions, const size_t* global,
                      const size_t* local) {
  return clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local, 0, NULL, NULL);
}

CHECK(info) {
  cl_program program = built(source, "-cl-kernel-arg-info");
  cl_kernel kernel = MADE(clCreateKernel(program, "shapes", &status));
  SAME_TEXT(TEXT(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME), "shapes");
  EQUAL(INFO(cl_uint, clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 4);
  EXPECT(INFO(cl_program, clGetKernelInfo, kernel, CL_KERNEL_PROGRAM) == program);
  EXPECT(INFO(cl_context, clGetKernelInfo, kernel, CL_KERNEL_CONTEXT) == context);
  OK(clRetainKernel(kernel));
  EQUAL(INFO(cl_uint, clGetKernelInfo, kernel, CL_KERNEL_REFERENCE_COUNT), 2);

  const char* names = TEXT(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
  EXPECT(lists(names, "shapes") && lists(names, "is_null"));
  cl_kernel all[2];
  cl_uint count = 0;
  EQUAL(clCreateKernelsInProgram(program, 1, all, NULL), CL_INVALID_VALUE);
  OK(clCreateKernelsInProgram(program, 2, all, &count));
  EQUAL(count, 2);
}

CHECK(attributes) {
  EXPECT(strstr(TEXT(clGetKernelInfo, named("shapes"), CL_KERNEL_ATTRIBUTES),
                "reqd_work_group_size("));
}

CHECK(argument_info) {
  cl_kernel kernel = named("shapes");
  const char* names[] = {"in", "table", "scratch", "count"};
  const char* types[] = {"float4*", "int*", "int*", "uint"};
  const cl_uint spaces[] = {CL_KERNEL_ARG_ADDRESS_GLOBAL, CL_KERNEL_ARG_ADDRESS_CONSTANT,
                            CL_KERNEL_ARG_ADDRESS_LOCAL, CL_KERNEL_ARG_ADDRESS_PRIVATE};
  const cl_bitfield qualifiers[] = {CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT,
                                    CL_KERNEL_ARG_TYPE_CONST, 0, 0};
  for (cl_uint i = 0; i < 4; ++i) {
    SAME_TEXT(TEXT(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_NAME), names[i]);
    SAME_TEXT(TEXT(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_NAME), types[i]);
    EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER), spaces[i]);
    EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_ACCESS_QUALIFIER),
          CL_KERNEL_ARG_ACCESS_NONE);
    EQUAL(INFO(cl_bitfield, clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_QUALIFIER),
          qualifiers[i]);
  }
  size_t size = 0;
  EQUAL(clGetKernelArgInfo(kernel, 4, CL_KERNEL_ARG_NAME, 0, NULL, &size), CL_INVALID_ARG_INDEX);
}

CHECK(work_group_info) {
  cl_kernel kernel = named("shapes");
  const size_t most =
      INFO(size_t, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
  EXPECT(most >= 1 && most <= DEVICE(size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  AT_LEAST(INFO(size_t, clGetKernelWorkGroupInfo, kernel, device,
                CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
           1);
  size_t sizes[3] = {9, 9, 9};
  OK(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof sizes, sizes,
                              NULL));
  EXPECT(sizes[0] == 1 && sizes[1] == 1 && sizes[2] == 1);
  OK(clSetKernelArg(kernel, 2, 512, NULL));
  AT_LEAST(INFO(cl_ulong, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE), 512);
}

CHECK(no_required_size) {
  size_t sizes[3] = {9, 9, 9};
  OK(clGetKernelWorkGroupInfo(named("is_null"), device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                              sizeof sizes, sizes, NULL));
  EXPECT(sizes[0] == 0 && sizes[1] == 0 && sizes[2] == 0);
}

CHECK(argument_errors) {
  cl_kernel kernel = named("shapes");
  cl_mem buffer = counting_buffer(4, 0);
  const cl_ulong value = 0;
  EQUAL(clSetKernelArg(kernel, 4, 4, &value), CL_INVALID_ARG_INDEX);
  EQUAL(clSetKernelArg(kernel, 0, 1, &buffer), CL_INVALID_ARG_SIZE);
  EQUAL(clSetKernelArg(kernel, 3, 8, &value), CL_INVALID_ARG_SIZE);
  EQUAL(clSetKernelArg(kernel, 2, 0, NULL), CL_INVALID_ARG_SIZE);
  EQUAL(clSetKernelArg(kernel, 2, 4, &value), CL_INVALID_ARG_VALUE);
  EQUAL(clSetKernelArg(kernel, 3, 4, NULL), CL_INVALID_ARG_VALUE);
}

CHECK(unset_argument) {
  cl_kernel kernel = named("is_null");
  cl_mem buffer = counting_buffer(1, 0);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  EQUAL(enqueue(kernel, 1, (size_t[]){1}, NULL), CL_INVALID_KERNEL_ARGS);
}

CHECK(null_buffer) {
  cl_kernel kernel = named("is_null");
  cl_mem out = counting_buffer(1, 7);
  cl_mem none = NULL;
  OK(clSetKernelArg(kernel, 0, sizeof out, &out));
  const cl_mem* ways[] = {NULL, &out, &none};
  for (int i = 0; i < 3; ++i) {
    OK(clSetKernelArg(kernel, 1, sizeof(cl_mem), ways[i]));
    OK(clEnqueueTask(queue, kernel, 0, NULL, NULL));
    EQUAL(*read_ints(out, 1), i != 1);
  }
}

CHECK(range_errors) {
  cl_kernel kernel = add_kernel(counting_buffer(256, 0), 1);
  const size_t ones[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  const cl_uint most = DEVICE(cl_uint, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  EQUAL(enqueue(kernel, 0, ones, NULL), CL_INVALID_WORK_DIMENSION);
  EQUAL(enqueue(kernel, most + 1, ones, NULL), CL_INVALID_WORK_DIMENSION);
  // OpenCL C 1.2 has only uniform work-groups.
  if (DEVICE(size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE) >= 2)
    EQUAL(enqueue(kernel, 1, (size_t[]){3}, (size_t[]){2}), CL_INVALID_WORK_GROUP_SIZE);
  const size_t large = DEVICE(size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE) + 1;
  cl_mem room = counting_buffer(large, 0);
  OK(clSetKernelArg(kernel, 0, sizeof room, &room));
  status = enqueue(kernel, 1, &large, &large);
  EXPECT(status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE);
}

CHECK(required_size) {
  cl_kernel kernel = named("shapes");
  cl_mem buffer = counting_buffer(4, 0);
  OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 1, sizeof buffer, &buffer));
  OK(clSetKernelArg(kernel, 2, 4, NULL));
  OK(clSetKernelArg(kernel, 3, 4, &(cl_uint){1}));
  EQUAL(enqueue(kernel, 1, (size_t[]){2}, (size_t[]){2}), CL_INVALID_WORK_GROUP_SIZE);
}

// 2.1 made it a launch that does nothing.
CHECK(empty_range) {
  cl_mem data = counting_buffer(1, 0);
  EQUAL(enqueue(add_kernel(data, 1), 1, (size_t[]){0}, NULL),
        device_version() >= 210 ? CL_SUCCESS : CL_INVALID_GLOBAL_WORK_SIZE);
  EQUAL(*read_ints(data, 1), 0);
}

CHECK(arguments_are_taken_at_enqueue) {
  cl_mem data = counting_buffer(256, 0);
  cl_kernel kernel = add_kernel(data, 1);
  cl_event gate = MADE(clCreateUserEvent(context, &status));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){256}, NULL, 1, &gate, NULL));
  OK(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){20}));
  launch(kernel, 256);
  OK(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){300}));
  OK(clReleaseKernel(kernel));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  SAME_INTS(read_ints(data, 256), counting(256, 21), 256);
}

CHECK(largest_work_group) {
  cl_kernel kernel = kernel_from("kernel void reverse(global int* data) {\n"
                                 "  int own = data[get_local_size(0) - 1 - get_local_id(0)];\n"
                                 "  barrier(CLK_GLOBAL_MEM_FENCE);\n"
                                 "  data[get_local_id(0)] = -own;\n"
                                 "}\n",
                                 "", "reverse");
  size_t size = INFO(size_t, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
  size_t limits[16];
  OK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof limits, limits, NULL));
  size = size < limits[0] ? size : limits[0];
  cl_mem data = counting_buffer(size, 0);
  OK(clSetKernelArg(kernel, 0, sizeof data, &data));
  OK(enqueue(kernel, 1, &size, &size));
  SAME_INTS(read_ints(data, size), counting(size, 1 - (cl_int)size), size);
}

CHECK(struct_argument) {
  const struct {
    cl_char small;
    cl_int4 vector;
    cl_short last;
  } value = {1, {{2, 3, 4, 5}}, 6};
  cl_kernel kernel = kernel_from("typedef struct { char small; int4 vector; short last; } Value;\n"
                                 "kernel void unpack(global int* out, Value value) {\n"
                                 "  out[0] = value.small;\n"
                                 "  vstore4(value.vector, 0, out + 1);\n"
                                 "  out[5] = value.last;\n"
                                 "}\n",
                                 "", "unpack");
  cl_mem out = counting_buffer(6, -10);
  OK(clSetKernelArg(kernel, 0, sizeof out, &out));
  OK(clSetKernelArg(kernel, 1, sizeof value, &value));
  launch(kernel, 1);
  SAME_INTS(read_ints(out, 6), counting(6, 1), 6);
}

CHECK(printf) {
  cl_kernel kernel =
      kernel_from("kernel void say(void) {\n"
                  "  printf(\"%d %5.2f %s %#x %v2hld\\n\", -7, 1.5f, \"text\", 255,\n"
                  "         (int2)(1, 2));\n"
                  "}\n",
                  "", "say");
  FILE* capture = tmpfile();
  const int original = dup(STDOUT_FILENO);
  if (!capture || original < 0 || dup2(fileno(capture), STDOUT_FILENO) < 0)
    skip("standard output cannot be captured");
  const cl_int enqueued = enqueue(kernel, 1, (size_t[]){1}, NULL);
  const cl_int finished = clFinish(queue);
  fflush(stdout);
  dup2(original, STDOUT_FILENO);
  OK(enqueued);
  OK(finished);
  char said[256] = "";
  AT_LEAST(pread(fileno(capture), said, sizeof said - 1, 0), 1);
  SAME_TEXT(said, "-7  1.50 text 0xff 1,2\n");
}
