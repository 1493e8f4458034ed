// Building, compiling and linking programs.
/*!
[config]
kind: program
sources: check.c
api: 1.2
api_version_min: 1.2
[test] name: info
       args: info
[test] name: source-in-pieces
       args: source-in-pieces
[test] name: options-and-rebuild
       args: options-and-rebuild
[test] name: failure
       args: failure
[test] name: unknown-option
       args: unknown-option
[test] name: errors
       args: errors
[test] name: rebuild-with-kernel
       args: rebuild-with-kernel
[test] name: callback
       args: callback
[test] name: binary
       args: binary
[test] name: invalid-binary
       args: invalid-binary
[test] name: compile-and-link
       args: compile-and-link
[test] name: library
       args: library
[test] name: compile-failure
       args: compile-failure
[test] name: link-failure
       args: link-failure
!*/
#include "check.h"

static cl_build_status build_status(cl_program program) {
  return INFO(cl_build_status, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS);
}

static cl_program_binary_type binary_type(cl_program program) {
  return INFO(cl_uint, clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE);
}

// What the program's kernel `add` makes of 0, with 5 as its second argument.
static cl_int result_of(cl_program program) {
  cl_kernel kernel = MADE(clCreateKernel(program, "add", &status));
  cl_mem data = counting_buffer(1, 0);
  OK(clSetKernelArg(kernel, 0, sizeof data, &data));
  OK(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){5}));
  launch(kernel, 1);
  const cl_int result = *read_ints(data, 1);
  OK(clReleaseKernel(kernel));
  return result;
}

CHECK(info) {
  cl_program program = program_from(add_source);
  EQUAL(build_status(program), CL_BUILD_NONE);
  OK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  EQUAL(build_status(program), CL_BUILD_SUCCESS);
  EQUAL(binary_type(program), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  SAME_TEXT(TEXT(clGetProgramInfo, program, CL_PROGRAM_SOURCE), add_source);
  SAME_TEXT(TEXT(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "add");
  EQUAL(INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS), 1);
  EQUAL(INFO(cl_uint, clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES), 1);
  EXPECT(INFO(cl_device_id, clGetProgramInfo, program, CL_PROGRAM_DEVICES) == device);
  EXPECT(INFO(cl_context, clGetProgramInfo, program, CL_PROGRAM_CONTEXT) == context);
}

CHECK(source_in_pieces) {
  const char* pieces[] = {"kernel vo", "idNOT THIS", add_source + strlen("kernel void")};
  const size_t lengths[] = {0, 2, 0};
  cl_program program = MADE(clCreateProgramWithSource(context, 3, pieces, lengths, &status));
  SAME_TEXT(TEXT(clGetProgramInfo, program, CL_PROGRAM_SOURCE), add_source);
  REFUSED(clCreateProgramWithSource(context, 0, pieces, NULL, &status), CL_INVALID_VALUE);
  pieces[1] = NULL;
  REFUSED(clCreateProgramWithSource(context, 3, pieces, NULL, &status), CL_INVALID_VALUE);
}

CHECK(options_and_rebuild) {
  cl_program program = built(
      "kernel void add(global int* data, int amount) { *data = amount * FACTOR; }", "-D FACTOR=3");
  SAME_TEXT(TEXT(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS), "-D FACTOR=3");
  EQUAL(result_of(program), 15);
  OK(clFinish(queue));
  pause_briefly(); // A finished command may hold its kernel a little longer.
  OK(clBuildProgram(program, 0, NULL, "-DFACTOR -cl-opt-disable -cl-mad-enable -w", NULL, NULL));
  EQUAL(result_of(program), 5);
}

CHECK(failure) {
  cl_program program = program_from("kernel void add(global int* data) { *data = undeclared; }");
  EQUAL(clBuildProgram(program, 0, NULL, "", NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  EQUAL(build_status(program), CL_BUILD_ERROR);
  (void)TEXT(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
  REFUSED(clCreateKernel(program, "add", &status), CL_INVALID_PROGRAM_EXECUTABLE);
}

CHECK(unknown_option) {
  EQUAL(clBuildProgram(program_from(add_source), 0, NULL, "-no-such-option", NULL, NULL),
        CL_INVALID_BUILD_OPTIONS);
}

CHECK(errors) {
  cl_program program = program_from(add_source);
  REFUSED(clCreateKernel(program, "add", &status), CL_INVALID_PROGRAM_EXECUTABLE);
  EQUAL(clBuildProgram(program, 1, NULL, "", NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clBuildProgram(program, 0, NULL, "", NULL, &status), CL_INVALID_VALUE);
  OK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  REFUSED(clCreateKernel(program, "absent", &status), CL_INVALID_KERNEL_NAME);
  REFUSED(clCreateKernel(program, NULL, &status), CL_INVALID_VALUE);
}

CHECK(rebuild_with_kernel) {
  cl_program program = built(add_source, "");
  (void)MADE(clCreateKernel(program, "add", &status));
  EQUAL(clBuildProgram(program, 0, NULL, "", NULL, NULL), CL_INVALID_OPERATION);
}

static void CL_CALLBACK count_call(cl_program program, void* calls) {
  (void)program;
  ++*(_Atomic int*)calls;
}

CHECK(callback) {
  static _Atomic int calls;
  cl_program program = program_from(add_source);
  OK(clBuildProgram(program, 0, NULL, "", count_call, (void*)&calls));
  while (build_status(program) == CL_BUILD_IN_PROGRESS)
    pause_briefly();
  EQUAL(await(&calls, 1), 1);
  EQUAL(build_status(program), CL_BUILD_SUCCESS);
}

CHECK(binary) {
  cl_program program = built(add_source, "");
  const size_t size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  const unsigned char* binary = malloc(size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  cl_int loaded = NO_STATUS;
  cl_program copy =
      MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, &loaded, &status));
  EQUAL(loaded, CL_SUCCESS);
  OK(clBuildProgram(copy, 0, NULL, "", NULL, NULL));
  EQUAL(result_of(copy), 5);
}

// A driver may find it out when it loads the binary or when it builds it.
CHECK(invalid_binary) {
  const unsigned char* binary = (const unsigned char*)counting(64, 1);
  cl_program program =
      clCreateProgramWithBinary(context, 1, &device, (size_t[]){256}, &binary, NULL, &status);
  if (program)
    status = clBuildProgram(program, 0, NULL, "", NULL, NULL);
  EXPECT(status == CL_INVALID_BINARY || (program && status == CL_BUILD_PROGRAM_FAILURE));
}

static const char* const caller_source =
    "int twice(int x);\n"
    "kernel void add(global int* data, int amount) { *data = twice(amount); }\n";

static cl_program compiled(const char* source) {
  cl_program program = program_from(source);
  OK(clCompileProgram(program, 0, NULL, "", 0, NULL, NULL, NULL, NULL));
  return program;
}

CHECK(compile_and_link) {
  cl_program header = program_from("#define FACTOR 2\n");
  const char* name = "factor.h";
  cl_program callee =
      program_from("#include \"factor.h\"\nint twice(int x) { return FACTOR * x; }\n");
  OK(clCompileProgram(callee, 0, NULL, "", 1, &header, &name, NULL, NULL));
  EQUAL(binary_type(callee), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  const cl_program parts[] = {compiled(caller_source), callee};
  cl_program whole = MADE(clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, &status));
  EQUAL(binary_type(whole), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EQUAL(result_of(whole), 10);
}

CHECK(library) {
  cl_program callee = compiled("int twice(int x) { return 2 * x; }\n");
  cl_program library =
      MADE(clLinkProgram(context, 0, NULL, "-create-library", 1, &callee, NULL, NULL, &status));
  EQUAL(binary_type(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  const cl_program parts[] = {compiled(caller_source), library};
  EQUAL(result_of(MADE(clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, &status))), 10);
}

CHECK(compile_failure) {
  EQUAL(clCompileProgram(program_from("no program"), 0, NULL, "", 0, NULL, NULL, NULL, NULL),
        CL_COMPILE_PROGRAM_FAILURE);
}

CHECK(link_failure) {
  cl_program caller = compiled(caller_source);
  clLinkProgram(context, 0, NULL, "", 1, &caller, NULL, NULL, &status);
  EQUAL(status, CL_LINK_PROGRAM_FAILURE);
}
