#ifndef CLFORGE_OPENCL_H
#define CLFORGE_OPENCL_H

/* The OpenCL API, at the version that the application chose, or else at 3.0. */
#ifndef CL_TARGET_OPENCL_VERSION
#ifdef CL_HPP_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION CL_HPP_TARGET_OPENCL_VERSION
#else
#define CL_TARGET_OPENCL_VERSION 300
#endif
#endif

#include <CL/cl.h>

#endif
