/* The reader's program in the manual's examples. Copied to NAME, it launches one work-group of the
 * kernel NAME in NAME.cl three times, with a buffer and, if the kernel takes it, a gain. */

#define CL_TARGET_OPENCL_VERSION 120
#include <clforge/program.h>

#include <stdlib.h>
#include <string.h>

static void check(cl_int status) {
  if (status != CL_SUCCESS)
    exit(EXIT_FAILURE);
}

static void launch(cl_device_id device, cl_context context, cl_kernel kernel) {
  size_t sizes[3];
  cl_uint arguments;
  cl_int status;
  check(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof sizes,
                                 sizes, NULL));
  check(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, NULL));
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status);
  cl_mem out = clCreateBuffer(context, 0, 256, NULL, &status);
  check(status);
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));
  const cl_float2 gain = {{2, 3}};
  if (arguments > 1)
    check(clSetKernelArg(kernel, 1, getenv("SHORT_GAIN") ? sizeof(cl_float) : sizeof gain, &gain));
  for (int round = 0; round < 3; ++round)
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, sizes, sizes, 0, NULL, NULL));
  check(clFinish(queue));
  check(clReleaseMemObject(out));
  check(clReleaseCommandQueue(queue));
}

int main(int argc, char** argv) {
  (void)argc;
  const char* slash = strrchr(argv[0], '/');
  const char* name = slash ? slash + 1 : argv[0];
  char file[256];
  snprintf(file, sizeof file, "%s.cl", name);

  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  check(clGetPlatformIDs(1, &platform, NULL));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status);
  clforge_program* program = clforge_program_from_file(context, file, NULL, NULL);
  if (!program)
    return EXIT_FAILURE;
  cl_kernel kernel = clCreateKernel(clforge_program_get(program), name, &status);
  check(status);
  launch(device, context, kernel);
  check(clReleaseKernel(kernel));
  clforge_program_release(program);
  check(clReleaseContext(context));
  return EXIT_SUCCESS;
}
