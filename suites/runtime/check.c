#include "check.h"

#include <stdarg.h>
#include <time.h>

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_int status;

enum { MAX_CHECKS = 64, MAX_DEVICES = 256, SKIP_STATUS = 77 };
static struct {
  const char* name;
  void (*run)(void);
} checks[MAX_CHECKS];
static int check_count;
static bool failed;

// Without the drivers' exit handlers, which some cannot run while objects are alive.
static _Noreturn void end(int code) {
  fflush(NULL);
  _Exit(failed ? EXIT_FAILURE : code);
}

static void fail(const char* file, int line, const char* format, ...) {
  printf("%s:%d: ", strrchr(file, '/') ? strrchr(file, '/') + 1 : file, line);
  va_list values;
  va_start(values, format);
  vprintf(format, values);
  va_end(values);
  putchar('\n');
  fflush(stdout);
  failed = true;
}

void add_check(const char* name, void (*run)(void)) {
  if (check_count == MAX_CHECKS)
    abort();
  checks[check_count].name = name;
  checks[check_count++].run = run;
}

void expect_equal(long long actual, long long expected, const char* what, const char* wanted,
                  const char* file, int line) {
  if (actual != expected)
    fail(file, line, "%s is %lld, not %lld (%s)", what, actual, expected, wanted);
}

void expect_at_least(cl_ulong actual, cl_ulong least, const char* what, const char* file,
                     int line) {
  if (actual < least)
    fail(file, line, "%s is %llu, less than %llu", what, (unsigned long long)actual,
         (unsigned long long)least);
}

void expect_text(const char* actual, const char* expected, const char* what, const char* file,
                 int line) {
  if (strcmp(actual, expected) != 0)
    fail(file, line, "%s is \"%s\", not \"%s\"", what, actual, expected);
}

void expect_ints(const cl_int* actual, const cl_int* expected, size_t count, const char* what,
                 const char* file, int line) {
  for (size_t i = 0; i < count; ++i)
    if (actual[i] != expected[i]) {
      fail(file, line, "%s has %d at index %zu, not %d", what, actual[i], i, expected[i]);
      return;
    }
}

void expect_refusal(bool gave_null, cl_int code, const char* call, const char* wanted,
                    const char* file, int line) {
  if (status != code || !gave_null)
    fail(file, line, "%s gave %s and status %d, not NULL and %d (%s)", call,
         gave_null ? "NULL" : "an object", status, code, wanted);
}

void require_success(cl_int code, const char* call, const char* file, int line) {
  if (code != CL_SUCCESS) {
    fail(file, line, "%s failed with status %d", call, code);
    end(EXIT_FAILURE);
  }
}

void* require_object(void* object, const char* call, const char* file, int line) {
  require_success(status, call, file, line);
  if (!object) {
    fail(file, line, "%s gave NULL", call);
    end(EXIT_FAILURE);
  }
  return object;
}

void skip(const char* reason) {
  puts(reason);
  end(SKIP_STATUS);
}

int device_version(void) {
  const char* text = TEXT(clGetDeviceInfo, device, CL_DEVICE_VERSION);
  return strlen(text) < 10 ? 0 : (text[7] - '0') * 100 + (text[9] - '0') * 10;
}

bool is_full_profile(void) {
  return strcmp(TEXT(clGetDeviceInfo, device, CL_DEVICE_PROFILE), "FULL_PROFILE") == 0;
}

bool lists(const char* list, const char* item) {
  for (; *list; list += strspn(list, " ;")) {
    const size_t length = strcspn(list, " ;");
    if (length == strlen(item) && strncmp(list, item, length) == 0)
      return true;
    list += length;
  }
  return false;
}

cl_int* counting(size_t count, cl_int first) {
  cl_int* values = malloc(count * sizeof *values);
  for (size_t i = 0; i < count; ++i)
    values[i] = first + (cl_int)i;
  return values;
}

cl_mem counting_buffer(size_t count, cl_int first) {
  return MADE(clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                             count * sizeof(cl_int), counting(count, first), &status));
}

cl_int* read_ints(cl_mem buffer, size_t count) {
  cl_int* values = counting(count, -1000000);
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, count * sizeof *values, values, 0, NULL, NULL));
  return values;
}

cl_program program_from(const char* source) {
  if (!DEVICE(cl_bool, CL_DEVICE_COMPILER_AVAILABLE))
    skip("the device has no compiler");
  return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &status));
}

cl_program built(const char* source, const char* options) {
  cl_program program = program_from(source);
  const cl_int build = clBuildProgram(program, 1, &device, options, NULL, NULL);
  if (build != CL_SUCCESS)
    puts(TEXT(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG));
  OK(build);
  return program;
}

cl_kernel kernel_from(const char* source, const char* options, const char* name) {
  cl_program program = built(source, options);
  return MADE(clCreateKernel(program, name, &status));
}

const char* const add_source =
    "kernel void add(global int* data, int amount) { data[get_global_id(0)] += amount; }\n";

cl_kernel add_kernel(cl_mem data, cl_int amount) {
  cl_kernel kernel = kernel_from(add_source, "", "add");
  OK(clSetKernelArg(kernel, 0, sizeof data, &data));
  OK(clSetKernelArg(kernel, 1, sizeof amount, &amount));
  return kernel;
}

void launch(cl_kernel kernel, size_t global_size) {
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global_size, NULL, 0, NULL, NULL));
}

void pause_briefly(void) {
  nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

int await(const _Atomic int* counter, int value) {
  for (int turn = 0; turn < 250 && *counter < value; ++turn)
    pause_briefly();
  return *counter;
}

static cl_uint index_in(const char* variable) {
  const char* text = getenv(variable);
  return text ? (cl_uint)strtoul(text, NULL, 10) % MAX_DEVICES : 0;
}

static void open_device(void) {
  cl_platform_id platforms[MAX_DEVICES] = {0};
  cl_device_id devices[MAX_DEVICES] = {0};
  OK(clGetPlatformIDs(MAX_DEVICES, platforms, NULL));
  platform = platforms[index_in("CLFORGE_PLATFORM_INDEX")];
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, NULL));
  device = devices[index_in("CLFORGE_DEVICE_INDEX")];
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform,
                                              0};
  context = MADE(clCreateContext(properties, 1, &device, NULL, NULL, &status));
  queue = MADE(clCreateCommandQueue(context, device, 0, &status));
}

int main(int argc, char** argv) {
  char* name = argv[argc - 1];
  for (char* dash = strchr(name, '-'); dash; dash = strchr(dash, '-'))
    *dash = '_';
  for (int i = 0; i < check_count; ++i)
    if (strcmp(checks[i].name, name) == 0) {
      open_device();
      checks[i].run();
      end(EXIT_SUCCESS);
    }
  printf("there is no check `%s`\n", name);
  return EXIT_FAILURE;
}
