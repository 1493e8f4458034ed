#ifndef CLFORGE_PROGRAM_H
#define CLFORGE_PROGRAM_H

/* The C form of <clforge/program.hpp>, which describes each function. Needs C99.
 *
 * A function that makes a program returns NULL on failure, and then sets `*error` unless `error`
 * is NULL; on success it sets `*error` to NULL. `options` may be NULL. Returned text lives as long
 * as the object that it came from. Every function is thread-safe and accepts a NULL object. */

#include <clforge/export.h>
#include <clforge/opencl.h>

#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clforge_program clforge_program;
typedef struct clforge_error clforge_error;

/* All zeros is the default. */
typedef struct clforge_options {
  const char* flags;           /* Options of clBuildProgram. */
  const cl_device_id* devices; /* None for all of the context's. */
  size_t device_count;
  int no_cache;
} clforge_options;

typedef struct clforge_source {
  const char* text;
  const char* name;    /* What logs call it; may be NULL. */
  const char* folder;  /* Where its includes are looked for first; may be NULL. */
  unsigned first_line; /* 0 means 1. */
} clforge_source;

typedef struct clforge_log {
  cl_device_id device;
  const char* device_name;
  const char* text;
  int failed;
} clforge_log;

typedef enum clforge_origin {
  CLFORGE_ORIGIN_SOURCE,
  CLFORGE_ORIGIN_SPIRV,
  CLFORGE_ORIGIN_BINARY,
  CLFORGE_ORIGIN_CACHE
} clforge_origin;

CLFORGE_API clforge_program* clforge_program_from_file(cl_context context, const char* path,
                                                       const clforge_options* options,
                                                       clforge_error** error);
CLFORGE_API clforge_program* clforge_program_from_files(cl_context context,
                                                        const char* const* paths, size_t count,
                                                        const clforge_options* options,
                                                        clforge_error** error);
CLFORGE_API clforge_program* clforge_program_from_stream(cl_context context, FILE* stream,
                                                         const clforge_options* options,
                                                         clforge_error** error);
CLFORGE_API clforge_program* clforge_program_from_memory(cl_context context, const void* bytes,
                                                         size_t size,
                                                         const clforge_options* options,
                                                         clforge_error** error);
CLFORGE_API clforge_program* clforge_program_from_source(cl_context context, const char* text,
                                                         const clforge_options* options,
                                                         clforge_error** error);
CLFORGE_API clforge_program*
clforge_program_from_sources(cl_context context, const clforge_source* sources, size_t count,
                             const clforge_options* options, clforge_error** error);
CLFORGE_API clforge_program* clforge_program_from_binary(cl_context context, const void* bytes,
                                                         size_t size,
                                                         const clforge_options* options,
                                                         clforge_error** error);

CLFORGE_API cl_program clforge_program_get(const clforge_program* program);
CLFORGE_API clforge_origin clforge_program_origin(const clforge_program* program);
CLFORGE_API const char* clforge_program_build_logs(const clforge_program* program);
/* The log of each device in turn, and NULL after the last. */
CLFORGE_API const clforge_log* clforge_program_log(const clforge_program* program, size_t index);
CLFORGE_API void clforge_program_release(clforge_program* program);

/* The whole message, with the logs of a failed build. */
CLFORGE_API const char* clforge_error_text(const clforge_error* error);
/* The driver's status if it refused the program, and otherwise CL_INVALID_VALUE. */
CLFORGE_API cl_int clforge_error_status(const clforge_error* error);
CLFORGE_API const char* clforge_error_build_logs(const clforge_error* error);
CLFORGE_API const clforge_log* clforge_error_log(const clforge_error* error, size_t index);
CLFORGE_API void clforge_error_release(clforge_error* error);

#ifdef __cplusplus
}
#endif

#endif
