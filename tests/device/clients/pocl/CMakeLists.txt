# Stands in for PoCL's own top folder, so that its tests build without PoCL. scripts/test-device
# copies this file over the unpacked source.
cmake_minimum_required(VERSION 3.22)
project(pocl_tests LANGUAGES C CXX)
find_package(OpenCL REQUIRED)
enable_testing()
include(cmake/add_test_pocl.cmake)

configure_file(pocl_opencl.h.in.cmake pocl_opencl.h)
file(CONFIGURE OUTPUT config.h CONTENT [[
#undef SRCDIR
#define SRCDIR "@PROJECT_SOURCE_DIR@"
#define BUILDDIR "@PROJECT_BINARY_DIR@"
#define POCL_VERSION_FULL "none"
]])
include_directories(${PROJECT_BINARY_DIR} poclu)
add_compile_definitions(CL_TARGET_OPENCL_VERSION=300 _GNU_SOURCE)
add_compile_options(-w)
add_library(poclu STATIC poclu/bswap.c poclu/cl_half.c poclu/misc.c)
set(POCLU_LINK_OPTIONS poclu OpenCL::OpenCL m)
set(ENABLE_FP64 ON)

foreach(folder kernel regression runtime workgroup)
  add_subdirectory(tests/${folder})
endforeach()
