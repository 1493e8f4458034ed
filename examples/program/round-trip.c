/*!
# A program test is built, run once for each device, and judged by its exit status.
[config]
kind: program
api: 1.2
!*/
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) {
    printf("%s gave %d\n", call, status);
    exit(1);
  }
}

/* clforge shows the program one driver, and says which of its devices is meant. */
static cl_uint index_in(const char* variable) {
  const char* text = getenv(variable);
  return text ? (cl_uint)strtoul(text, NULL, 10) : 0;
}

static cl_device_id chosen_device(void) {
  cl_platform_id platforms[16];
  cl_device_id devices[64];
  check(clGetPlatformIDs(16, platforms, NULL), "clGetPlatformIDs");
  cl_platform_id platform = platforms[index_in("CLFORGE_PLATFORM_INDEX")];
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, devices, NULL), "clGetDeviceIDs");
  return devices[index_in("CLFORGE_DEVICE_INDEX")];
}

int main(void) {
  cl_int status = CL_SUCCESS;
  cl_device_id device = chosen_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");

  char sent[] = "to the device and back";
  char received[sizeof sent] = "";
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof sent, sent, &status);
  check(status, "clCreateBuffer");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof sent, received, 0, NULL, NULL),
        "clEnqueueReadBuffer");

  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return strcmp(sent, received) == 0 ? 0 : 1;
}
