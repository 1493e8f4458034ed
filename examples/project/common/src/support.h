#ifndef SUPPORT_H
#define SUPPORT_H

/* OpenCL, the choice of a device, and the handling of errors. */

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <clforge/program.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noreturn, format(printf, 1, 2))) static inline void fail(const char* format, ...) {
  va_list values;
  va_start(values, format);
  fputs("error: ", stderr);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  va_end(values);
  exit(EXIT_FAILURE);
}

static inline void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS)
    fail(
        "%s gave %d; `clforge doctor` checks the drivers, and `clforge run --sanitize` the program",
        call, status);
}
#define CHECK(call) check(call, #call)

static inline void* allocate(size_t count, size_t size) {
  void* memory = calloc(count, size);
  if (!memory)
    fail("out of memory");
  return memory;
}

/* The number that is the program's argument at `index`, or `usual` if there is none. */
static inline cl_uint count_argument(int argc, char** argv, int index, cl_uint usual) {
  if (index >= argc)
    return usual;
  char* end;
  const long long count = strtoll(argv[index], &end, 10);
  if (*end != '\0' || count < 1 || count > CL_INT_MAX)
    fail("`%s` is no number from 1 to 2147483647", argv[index]);
  return (cl_uint)count;
}

/* A device of this type, by its platform's place and its own; NULL if there is no such. */
static inline cl_device_id device_at(cl_uint platform, cl_device_type type, cl_uint device) {
  enum { most = 64 };
  cl_platform_id platforms[most];
  cl_device_id devices[most];
  cl_uint count = 0;
  if (platform >= most || clGetPlatformIDs(most, platforms, &count) != CL_SUCCESS ||
      platform >= count)
    return NULL;
  if (device >= most ||
      clGetDeviceIDs(platforms[platform], type, most, devices, &count) != CL_SUCCESS ||
      device >= count)
    return NULL;
  return devices[device];
}

static inline cl_uint platform_count(void) {
  cl_uint count = 0;
  CHECK(clGetPlatformIDs(0, NULL, &count));
  return count;
}

/* The device that `clforge run --device` chose; or else the first GPU, or else the first of all. */
static inline cl_device_id choose_device(void) {
  const char* platform_index = getenv("CLFORGE_PLATFORM_INDEX");
  const char* device_index = getenv("CLFORGE_DEVICE_INDEX");
  cl_device_id device = NULL;
  if (platform_index && device_index) {
    device = device_at(strtoul(platform_index, NULL, 10), CL_DEVICE_TYPE_ALL,
                       strtoul(device_index, NULL, 10));
  } else {
    for (cl_uint i = 0; !device && i < platform_count(); ++i)
      device = device_at(i, CL_DEVICE_TYPE_GPU, 0);
    for (cl_uint i = 0; !device && i < platform_count(); ++i)
      device = device_at(i, CL_DEVICE_TYPE_ALL, 0);
  }
  if (!device)
    fail("there is no OpenCL device; `clforge doctor` says why");
  return device;
}

/* A device, with a context, a command-queue and one kernel for it. */
typedef struct Session {
  cl_device_id device;
  char device_name[256];
  cl_context context;
  cl_command_queue queue;
  clforge_program* program;
  cl_kernel kernel;
} Session;

/* The build puts kernels beside the program, and defines CLFORGE_KERNEL_OPTIONS. */
static inline Session open_session(cl_device_id device, const char* kernel_file,
                                   const char* kernel_name) {
  Session session = {.device = device};
  cl_int status;
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof session.device_name, session.device_name,
                        NULL));
  session.context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  session.queue = clCreateCommandQueue(session.context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status, "clCreateCommandQueue");

  const clforge_options options = {.flags = CLFORGE_KERNEL_OPTIONS};
  clforge_error* error;
  session.program = clforge_program_from_file(session.context, kernel_file, &options, &error);
  if (!session.program)
    fail("%s", clforge_error_text(error));
  session.kernel = clCreateKernel(clforge_program_get(session.program), kernel_name, &status);
  check(status, "clCreateKernel");
  return session;
}

static inline void close_session(const Session* session) {
  CHECK(clReleaseKernel(session->kernel));
  clforge_program_release(session->program);
  CHECK(clReleaseCommandQueue(session->queue));
  CHECK(clReleaseContext(session->context));
}

/* A buffer that starts as a copy of `data`, unless that is NULL. */
static inline cl_mem create_buffer(const Session* session, size_t size, void* data) {
  cl_int status;
  cl_mem buffer =
      clCreateBuffer(session->context, data ? CL_MEM_COPY_HOST_PTR : 0, size, data, &status);
  check(status, "clCreateBuffer");
  return buffer;
}

static inline void set_memory(const Session* session, cl_uint index, cl_mem memory) {
  CHECK(clSetKernelArg(session->kernel, index, sizeof(cl_mem), &memory));
}

#endif
