#define CL_TARGET_OPENCL_VERSION 120
#include <clforge/program.h>

#include <string.h>

static int result_of(cl_context context, cl_device_id device, clforge_program* program) {
  int result = 0;
  cl_kernel kernel = clCreateKernel(clforge_program_get(program), "answer", NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof result, NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL);
  clReleaseMemObject(out);
  clReleaseCommandQueue(queue);
  clReleaseKernel(kernel);
  clforge_program_release(program);
  return result;
}

int main(void) {
  cl_device_id device = NULL;
  cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL);

  const char* const path = "answer.cl";
  const char* const text = "kernel void answer(global int* out) { *out = ANSWER; }";
  const clforge_source sources[] = {{"#define ANSWER 42", "first", NULL, 0}, {text, NULL, NULL, 0}};
  const clforge_options options = {"-D ANSWER=42", &device, 1, 0};
  FILE* stream = tmpfile();
  if (!stream || fputs(text, stream) < 0 || fseek(stream, 0, SEEK_SET) != 0)
    return 1;
  clforge_program* const programs[] = {
      clforge_program_from_file(context, path, &options, NULL),
      clforge_program_from_files(context, &path, 1, &options, NULL),
      clforge_program_from_stream(context, stream, &options, NULL),
      clforge_program_from_memory(context, text, strlen(text), &options, NULL),
      clforge_program_from_source(context, text, &options, NULL),
      clforge_program_from_sources(context, sources, 2, NULL, NULL)};
  for (size_t i = 1; i < sizeof programs / sizeof *programs; ++i)
    if (result_of(context, device, programs[i]) != 42)
      return 1;
  printf("%d\n", result_of(context, device, programs[0]));

  clforge_error* error = NULL;
  clforge_program_release(clforge_program_from_file(context, path, NULL, &error));
  puts(clforge_error_text(error));
  const int is_right = clforge_error_status(error) == CL_BUILD_PROGRAM_FAILURE &&
                       clforge_error_log(error, 0)->failed && !clforge_error_log(error, 1);
  clforge_error_release(error);
  clforge_error_release(NULL);
  clReleaseContext(context);
  return is_right && !clforge_program_from_file(NULL, NULL, NULL, NULL) ? 0 : 1;
}
