/* An application that knows nothing of clforge. It takes its arguments as steps, in order.
 *
 *   file PATH, text TEXT   add to the source
 *   options TEXT           for the build
 *   build                  builds the source
 *   cached PATH            the same, through a binary that it keeps there whatever the driver
 *   launch                 runs `k(global int* out, int round)` on 8 work-items and 8 ints
 *   and the others that `take_step` lists */

#include <CL/cl.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_mem buffer;
static char source[65536];
static const char* options = "";

static size_t read_into(const char* path, char* out, size_t room) {
  FILE* file = fopen(path, "rb");
  if (!file)
    return 0;
  const size_t size = fread(out, 1, room, file);
  fclose(file);
  return size;
}

static void build(void) {
  const char* text = source;
  if (!program)
    program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS)
    exit(4);
}

static void build_cached(const char* path) {
  static unsigned char bytes[1 << 20];
  const unsigned char* binary = bytes;
  size_t size = read_into(path, (char*)bytes, sizeof bytes);
  if (size > 0)
    program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL);
  puts(program ? "from the binary" : "from source");
  build();
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void*)&binary, NULL);
  FILE* file = fopen(path, "wb");
  fwrite(bytes, 1, size, file);
  fclose(file);
}

static void launch(void) {
  static cl_int rounds;
  const cl_int round = ++rounds;
  const size_t size = 8;
  const size_t group = 4;
  cl_int first = 0;
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  clSetKernelArg(kernel, 0, sizeof buffer, (void*)&buffer);
  clSetKernelArg(kernel, 1, sizeof round, &round);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &group, 0, NULL, NULL); /* enqueue */
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL);
  printf("out[0] is %d\n", first);
  fflush(stdout);
  clReleaseKernel(kernel);
}

static void launch_after_release(void) {
  const size_t size = 8;
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  cl_mem gone = clCreateBuffer(context, 0, 32, NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof gone, (void*)&gone);
  clSetKernelArg(kernel, 1, sizeof(cl_int), &size);
  clReleaseMemObject(gone);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, NULL); /* released */
  clReleaseKernel(kernel);
}

static void probe(void) {
  const char* text = "no program";
  const size_t size = strlen(text);
  cl_uint answer = 0;
  clGetDeviceInfo(device, 0x4000 /* NVIDIA's compute capability */, sizeof answer, &answer, NULL);
  clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
  clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char**)&text, NULL, NULL);
  cl_program tried = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  clBuildProgram(tried, 0, NULL, "-cl-nv-verbose", NULL, NULL);
  clBuildProgram(tried, 0, NULL, NULL, NULL, NULL);
  clReleaseProgram(tried);
}

/* Gives the number of further arguments that the step took. */
static int take_step(const char* step, const char* value) {
  const size_t length = strlen(source);
  if (strcmp(step, "file") == 0)
    return read_into(value, source + length, sizeof source - length - 1), 1;
  if (strcmp(step, "text") == 0)
    return snprintf(source + length, sizeof source - length, "%s", value), 1;
  if (strcmp(step, "options") == 0)
    return options = value, 1;
  if (strcmp(step, "cached") == 0)
    return build_cached(value), 1;
  if (strcmp(step, "build") == 0)
    build();
  else if (strcmp(step, "launch") == 0)
    launch();
  else if (strcmp(step, "released") == 0)
    launch_after_release();
  else if (strcmp(step, "probe") == 0)
    probe();
  else if (strcmp(step, "misuse") == 0)
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 64, source, 0, NULL, NULL); /* misuse */
  else if (strcmp(step, "leak") == 0)
    clCreateBuffer(context, 0, 4, NULL, NULL); /* leak */
  else if (strcmp(step, "crash") == 0)
    raise(SIGKILL);
  else if (strcmp(step, "fail") == 0)
    exit(5);
  else
    abort();
  return 0;
}

static void release_all(void) {
  if (program)
    clReleaseProgram(program);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  cl_int zeros[8] = {0};
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, NULL);
  atexit(release_all);
  for (int i = 1; i < argc; ++i)
    i += take_step(argv[i], argv[i + 1]);
  return 0;
}
