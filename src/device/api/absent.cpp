// The optional features that the device lacks. Loaders call these without looking, and programs
// that link the device as their OpenCL library need the symbols.

#include "device/api/handles.hpp"
#include "device/core/kernel.hpp"
#include "device/core/queue.hpp"

#include <CL/cl_egl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

using namespace clforge::device;
using namespace clforge::device::api;

namespace {

struct Lack {
  cl_int code;
  const char* sentence;
};

constexpr Lack no_svm = {
    CL_INVALID_OPERATION,
    "this device has no shared virtual memory (CL_DEVICE_SVM_CAPABILITIES is 0)"};
constexpr Lack no_pipes = {CL_INVALID_OPERATION,
                           "this device has no pipes (CL_DEVICE_PIPE_SUPPORT is false)"};
constexpr Lack no_pipe = {CL_INVALID_MEM_OBJECT, "`pipe` is no pipe, since this device has none"};
constexpr Lack no_il = {CL_INVALID_OPERATION,
                        "this device takes no SPIR-V (CL_DEVICE_IL_VERSION is empty)"};
constexpr Lack no_device_queue = {CL_INVALID_OPERATION, "this device has no device-side enqueue"};
constexpr Lack no_native_kernels = {
    CL_INVALID_OPERATION, "this device runs no native kernels (CL_DEVICE_EXECUTION_CAPABILITIES)"};
constexpr Lack no_built_in_kernels = {
    CL_INVALID_VALUE, "`kernel_names` can name nothing, since CL_DEVICE_BUILT_IN_KERNELS is empty"};
constexpr Lack no_destructors = {CL_INVALID_OPERATION,
                                 "this device runs no destructors of program-scope variables"};
constexpr Lack no_partitions = {
    CL_INVALID_VALUE,
    "`properties` asks for a partition, and this device has none (CL_DEVICE_PARTITION_PROPERTIES)"};
constexpr Lack no_fission = {CL_INVALID_DEVICE,
                             "`device` is no sub-device, since this device has none"};
constexpr Lack fixed_queue = {
    CL_INVALID_QUEUE_PROPERTIES,
    "`properties` cannot change once a command-queue is made; OpenCL 1.1 removed this call"};
constexpr Lack no_sharing = {CL_INVALID_OPERATION, "this device shares nothing with OpenGL or EGL"};

// A bad first argument is the greater mistake, and a good one leads to the context to tell.
template <class Subject>
cl_int refuse_call(const char* function, const Lack& lack, Subject subject, const char* name) {
  return guard(function, [&] {
    if constexpr (std::is_same_v<Subject, cl_device_id>)
      require_device(subject, name);
    else if constexpr (!std::is_null_pointer_v<Subject>)
      find(subject, name);
    decline(lack.code, lack.sentence);
  });
}

std::nullptr_t refuse_creation(const char* function, const Lack& lack, cl_context context,
                               cl_int* errcode_ret) {
  const cl_int code = refuse_call(function, lack, context, "context");
  if (errcode_ret)
    *errcode_ret = code;
  return nullptr;
}

} // namespace

void* clSVMAlloc(cl_context context, cl_svm_mem_flags, size_t, cl_uint) {
  return refuse_creation(__func__, no_svm, context, nullptr);
}

void clSVMFree(cl_context context, void*) {
  refuse_call(__func__, no_svm, context, "context");
}

cl_int clEnqueueSVMFree(cl_command_queue command_queue, cl_uint, void**,
                        void(CL_CALLBACK*)(cl_command_queue, cl_uint, void**, void*), void*,
                        cl_uint, const cl_event*, cl_event*) {
  return refuse_call(__func__, no_svm, command_queue, "command_queue");
}

cl_int clEnqueueSVMMemcpy(cl_command_queue command_queue, cl_bool, void*, const void*, size_t,
                          cl_uint, const cl_event*, cl_event*) {
  return refuse_call(__func__, no_svm, command_queue, "command_queue");
}

cl_int clEnqueueSVMMemFill(cl_command_queue command_queue, void*, const void*, size_t, size_t,
                           cl_uint, const cl_event*, cl_event*) {
  return refuse_call(__func__, no_svm, command_queue, "command_queue");
}

cl_int clEnqueueSVMMap(cl_command_queue command_queue, cl_bool, cl_map_flags, void*, size_t,
                       cl_uint, const cl_event*, cl_event*) {
  return refuse_call(__func__, no_svm, command_queue, "command_queue");
}

cl_int clEnqueueSVMUnmap(cl_command_queue command_queue, void*, cl_uint, const cl_event*,
                         cl_event*) {
  return refuse_call(__func__, no_svm, command_queue, "command_queue");
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue command_queue, cl_uint, const void**, const size_t*,
                              cl_mem_migration_flags, cl_uint, const cl_event*, cl_event*) {
  return refuse_call(__func__, no_svm, command_queue, "command_queue");
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint, const void*) {
  return refuse_call(__func__, no_svm, kernel, "kernel");
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info, size_t, const void*) {
  return refuse_call(__func__, no_svm, kernel, "kernel");
}

cl_mem clCreatePipe(cl_context context, cl_mem_flags, cl_uint, cl_uint, const cl_pipe_properties*,
                    cl_int* errcode_ret) {
  return refuse_creation(__func__, no_pipes, context, errcode_ret);
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info, size_t, void*, size_t*) {
  return refuse_call(__func__, no_pipe, pipe, "pipe");
}

cl_program clCreateProgramWithIL(cl_context context, const void*, size_t, cl_int* errcode_ret) {
  return refuse_creation(__func__, no_il, context, errcode_ret);
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint, size_t, const void*) {
  return refuse_call(__func__, no_il, program, "program");
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id, cl_command_queue) {
  return refuse_call(__func__, no_device_queue, context, "context");
}

cl_int clEnqueueNativeKernel(cl_command_queue command_queue, void(CL_CALLBACK*)(void*), void*,
                             size_t, cl_uint, const cl_mem*, const void**, cl_uint, const cl_event*,
                             cl_event*) {
  return refuse_call(__func__, no_native_kernels, command_queue, "command_queue");
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint, const cl_device_id*,
                                             const char*, cl_int* errcode_ret) {
  return refuse_creation(__func__, no_built_in_kernels, context, errcode_ret);
}

cl_int clSetProgramReleaseCallback(cl_program program, void(CL_CALLBACK*)(cl_program, void*),
                                   void*) {
  return refuse_call(__func__, no_destructors, program, "program");
}

cl_int clCreateSubDevices(cl_device_id in_device, const cl_device_partition_property*, cl_uint,
                          cl_device_id*, cl_uint*) {
  return refuse_call(__func__, no_partitions, in_device, "in_device");
}

cl_int clCreateSubDevicesEXT(cl_device_id in_device, const cl_device_partition_property_ext*,
                             cl_uint, cl_device_id*, cl_uint*) {
  return refuse_call(__func__, no_partitions, in_device, "in_device");
}

cl_int clRetainDeviceEXT(cl_device_id device) {
  return refuse_call(__func__, no_fission, device, "device");
}

cl_int clReleaseDeviceEXT(cl_device_id device) {
  return refuse_call(__func__, no_fission, device, "device");
}

cl_int clSetCommandQueueProperty(cl_command_queue command_queue, cl_command_queue_properties,
                                 cl_bool, cl_command_queue_properties*) {
  return refuse_call(__func__, fixed_queue, command_queue, "command_queue");
}

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags, cl_GLuint, cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}

cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint,
                             cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}

cl_mem clCreateFromGLTexture2D(cl_context context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint,
                               cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}

cl_mem clCreateFromGLTexture3D(cl_context context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint,
                               cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}

cl_mem clCreateFromGLRenderbuffer(cl_context context, cl_mem_flags, cl_GLuint,
                                  cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}

cl_int clGetGLObjectInfo(cl_mem memobj, cl_gl_object_type*, cl_GLuint*) {
  return refuse_call(__func__, no_sharing, memobj, "memobj");
}

cl_int clGetGLTextureInfo(cl_mem memobj, cl_gl_texture_info, size_t, void*, size_t*) {
  return refuse_call(__func__, no_sharing, memobj, "memobj");
}

cl_int clEnqueueAcquireGLObjects(cl_command_queue command_queue, cl_uint, const cl_mem*, cl_uint,
                                 const cl_event*, cl_event*) {
  return refuse_call(__func__, no_sharing, command_queue, "command_queue");
}

cl_int clEnqueueReleaseGLObjects(cl_command_queue command_queue, cl_uint, const cl_mem*, cl_uint,
                                 const cl_event*, cl_event*) {
  return refuse_call(__func__, no_sharing, command_queue, "command_queue");
}

cl_int clGetGLContextInfoKHR(const cl_context_properties*, cl_gl_context_info, size_t, void*,
                             size_t*) {
  return refuse_call(__func__, no_sharing, nullptr, "");
}

cl_event clCreateEventFromGLsyncKHR(cl_context context, cl_GLsync, cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}

cl_mem clCreateFromEGLImageKHR(cl_context context, CLeglDisplayKHR, CLeglImageKHR, cl_mem_flags,
                               const cl_egl_image_properties_khr*, cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}

cl_int clEnqueueAcquireEGLObjectsKHR(cl_command_queue command_queue, cl_uint, const cl_mem*,
                                     cl_uint, const cl_event*, cl_event*) {
  return refuse_call(__func__, no_sharing, command_queue, "command_queue");
}

cl_int clEnqueueReleaseEGLObjectsKHR(cl_command_queue command_queue, cl_uint, const cl_mem*,
                                     cl_uint, const cl_event*, cl_event*) {
  return refuse_call(__func__, no_sharing, command_queue, "command_queue");
}

cl_event clCreateEventFromEGLSyncKHR(cl_context context, CLeglSyncKHR, CLeglDisplayKHR,
                                     cl_int* errcode_ret) {
  return refuse_creation(__func__, no_sharing, context, errcode_ret);
}
