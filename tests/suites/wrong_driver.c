// A driver that returns wrong results: a real one, named by REAL_DRIVER, with a bit flipped in what
// each read of a buffer gives.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl_icd.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch real;

static cl_int read_wrongly(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* out, cl_uint count, const cl_event* events,
                           cl_event* event) {
  (void)blocking;
  const cl_int status =
      real.clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, out, count, events, event);
  if (status == CL_SUCCESS && size >= 4)
    ((unsigned char*)out)[2] ^= 0x10;
  return status;
}

static void* real_symbol(const char* name) {
  return dlsym(dlopen(getenv("REAL_DRIVER"), RTLD_NOW), name);
}

static void* real_extension(const char* name) {
  return ((void* (*)(const char*))real_symbol("clGetExtensionFunctionAddress"))(name);
}

static cl_int list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  const cl_int status = ((cl_int (*)(cl_uint, cl_platform_id*, cl_uint*))real_extension(
      "clIcdGetPlatformIDsKHR"))(room, platforms, count);
  if (status == CL_SUCCESS && platforms && !real.clEnqueueReadBuffer) {
    cl_icd_dispatch* table = *(cl_icd_dispatch**)platforms[0];
    real.clEnqueueReadBuffer = table->clEnqueueReadBuffer;
    table->clEnqueueReadBuffer = read_wrongly;
  }
  return status;
}

void* clGetExtensionFunctionAddress(const char* name) {
  return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void*)list_platforms : real_extension(name);
}
