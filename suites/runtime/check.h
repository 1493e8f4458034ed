// What the runtime suite's programs share. A program holds several checks and runs the one that its
// argument names, so each has a process, a context and a command-queue of its own and need not
// release what it creates.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue; // In order, without profiling.
extern cl_int status;          // For a call's `errcode_ret`.

// CHECK(sub_buffer) { ... } is what `args: sub-buffer` runs.
#define CHECK(name)                                                                                \
  static void check_##name(void);                                                                  \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    add_check(#name, check_##name);                                                                \
  }                                                                                                \
  static void check_##name(void)

// These fail the check and go on.
#define EXPECT(condition) expect_equal((condition) ? 1 : 0, 1, #condition, "true", HERE)
#define EQUAL(actual, expected)                                                                    \
  expect_equal((long long)(actual), (long long)(expected), #actual, #expected, HERE)
#define AT_LEAST(actual, least) expect_at_least(actual, least, #actual, HERE)
#define SAME_TEXT(actual, expected) expect_text(actual, expected, #actual, HERE)
#define SAME_INTS(actual, expected, count) expect_ints(actual, expected, count, #actual, HERE)
// For a call that returns an object, and is given `&status`.
#define REFUSED(call, code)                                                                        \
  (status = NO_STATUS, expect_refusal((call) == NULL, code, #call, #code, HERE))

// These end it at a failure.
#define OK(call) require_success(call, #call, HERE)
#define MADE(call) (status = NO_STATUS, require_object(call, #call, HERE))

// A query's value, which must have the size of `type`. `...` is the call's first arguments.
#define INFO(type, function, ...)                                                                  \
  __extension__({                                                                                  \
    type info_value = {0};                                                                         \
    size_t info_size = 0;                                                                          \
    require_success(function(__VA_ARGS__, sizeof(type), &info_value, &info_size), #__VA_ARGS__,    \
                    HERE);                                                                         \
    expect_equal((long long)info_size, sizeof(type), "the size of " #__VA_ARGS__, #type, HERE);    \
    info_value;                                                                                    \
  })
// The size of a query's value.
#define INFO_SIZE(function, ...)                                                                   \
  __extension__({                                                                                  \
    size_t info_needed = SIZE_MAX;                                                                 \
    require_success(function(__VA_ARGS__, 0, NULL, &info_needed), #__VA_ARGS__, HERE);             \
    info_needed;                                                                                   \
  })
// A query's text, which must end with its terminator.
#define TEXT(function, ...)                                                                        \
  __extension__({                                                                                  \
    const size_t info_size = INFO_SIZE(function, __VA_ARGS__);                                     \
    char* info_text = calloc(info_size + 1, 1);                                                    \
    require_success(function(__VA_ARGS__, info_size, info_text, NULL), #__VA_ARGS__, HERE);        \
    expect_equal((long long)info_size, (long long)strlen(info_text) + 1,                           \
                 "the size of " #__VA_ARGS__, "its length and a terminator", HERE);                \
    info_text;                                                                                     \
  })
#define DEVICE(type, name) INFO(type, clGetDeviceInfo, device, name)

_Noreturn void skip(const char* reason);

// 120 for OpenCL 1.2.
int device_version(void);
bool is_full_profile(void);
// Whether `list`, whose items are separated by spaces or semicolons, has `item`.
bool lists(const char* list, const char* item);

// `count` ints that count up from `first`, on the host or in a new buffer.
cl_int* counting(size_t count, cl_int first);
cl_mem counting_buffer(size_t count, cl_int first);
cl_int* read_ints(cl_mem buffer, size_t count);

// Skips the check on a device without a compiler.
cl_program program_from(const char* source);
// Ends the check with the log if the build fails.
cl_program built(const char* source, const char* options);
cl_kernel kernel_from(const char* source, const char* options, const char* name);
// `add(global int* data, int amount)`, with its arguments set.
extern const char* const add_source;
cl_kernel add_kernel(cl_mem data, cl_int amount);
void launch(cl_kernel kernel, size_t global_size);

// Callbacks come on any thread, at any time. This waits some seconds for `*counter` to reach
// `value`, and returns what it then holds.
int await(const _Atomic int* counter, int value);
// Long enough for a command that wrongly does not wait to show itself.
void pause_briefly(void);

// What the macros use.
#define HERE __FILE__, __LINE__
enum { NO_STATUS = 12345 };
void add_check(const char* name, void (*run)(void));
void expect_equal(long long actual, long long expected, const char* what, const char* wanted,
                  const char* file, int line);
void expect_at_least(cl_ulong actual, cl_ulong least, const char* what, const char* file, int line);
void expect_text(const char* actual, const char* expected, const char* what, const char* file,
                 int line);
void expect_ints(const cl_int* actual, const cl_int* expected, size_t count, const char* what,
                 const char* file, int line);
void expect_refusal(bool gave_null, cl_int code, const char* call, const char* wanted,
                    const char* file, int line);
void require_success(cl_int code, const char* call, const char* file, int line);
void* require_object(void* object, const char* call, const char* file, int line);
