// What the tables beside this file share. Their values are those of the OpenCL specification and
// its registry, so that a header is never compared with itself.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include <assert.h>
#include <stdalign.h>
#include <stddef.h>

// Not CL_VERSION_*, by which the header itself would choose what is checked.
#define SINCE(major, minor) (CL_TARGET_OPENCL_VERSION >= (major) * 100 + (minor) * 10)

#define IS(expression, value) static_assert((expression) == (value), #expression " must be " #value)
