// The table through which a loader calls the device (cl_khr_icd). Direct3D's entries stay null, as
// loaders have them only on Windows.

#include "device/api/handles.hpp"

#include <CL/cl_icd.h>

// clang-format off
#define ENTRY_POINTS(X) \
  X(clBuildProgram) X(clCloneKernel) X(clCompileProgram) X(clCreateBuffer) \
  X(clCreateBufferWithProperties) X(clCreateCommandQueue) X(clCreateCommandQueueWithProperties) \
  X(clCreateContext) X(clCreateContextFromType) X(clCreateEventFromEGLSyncKHR) \
  X(clCreateEventFromGLsyncKHR) X(clCreateFromEGLImageKHR) X(clCreateFromGLBuffer) \
  X(clCreateFromGLRenderbuffer) X(clCreateFromGLTexture) X(clCreateFromGLTexture2D) \
  X(clCreateFromGLTexture3D) X(clCreateImage) X(clCreateImage2D) X(clCreateImage3D) \
  X(clCreateImageWithProperties) X(clCreateKernel) X(clCreateKernelsInProgram) X(clCreatePipe) \
  X(clCreateProgramWithBinary) X(clCreateProgramWithBuiltInKernels) X(clCreateProgramWithIL) \
  X(clCreateProgramWithSource) X(clCreateSampler) X(clCreateSamplerWithProperties) \
  X(clCreateSubBuffer) X(clCreateSubDevices) X(clCreateSubDevicesEXT) X(clCreateUserEvent) \
  X(clEnqueueAcquireEGLObjectsKHR) X(clEnqueueAcquireGLObjects) X(clEnqueueBarrier) \
  X(clEnqueueBarrierWithWaitList) X(clEnqueueCopyBuffer) X(clEnqueueCopyBufferRect) \
  X(clEnqueueCopyBufferToImage) X(clEnqueueCopyImage) X(clEnqueueCopyImageToBuffer) \
  X(clEnqueueFillBuffer) X(clEnqueueFillImage) X(clEnqueueMapBuffer) X(clEnqueueMapImage) \
  X(clEnqueueMarker) X(clEnqueueMarkerWithWaitList) X(clEnqueueMigrateMemObjects) \
  X(clEnqueueNDRangeKernel) X(clEnqueueNativeKernel) X(clEnqueueReadBuffer) \
  X(clEnqueueReadBufferRect) X(clEnqueueReadImage) X(clEnqueueReleaseEGLObjectsKHR) \
  X(clEnqueueReleaseGLObjects) X(clEnqueueSVMFree) X(clEnqueueSVMMap) X(clEnqueueSVMMemFill) \
  X(clEnqueueSVMMemcpy) X(clEnqueueSVMMigrateMem) X(clEnqueueSVMUnmap) X(clEnqueueTask) \
  X(clEnqueueUnmapMemObject) X(clEnqueueWaitForEvents) X(clEnqueueWriteBuffer) \
  X(clEnqueueWriteBufferRect) X(clEnqueueWriteImage) X(clFinish) X(clFlush) \
  X(clGetCommandQueueInfo) X(clGetContextInfo) X(clGetDeviceAndHostTimer) X(clGetDeviceIDs) \
  X(clGetDeviceInfo) X(clGetEventInfo) X(clGetEventProfilingInfo) \
  X(clGetExtensionFunctionAddress) X(clGetExtensionFunctionAddressForPlatform) \
  X(clGetGLContextInfoKHR) X(clGetGLObjectInfo) X(clGetGLTextureInfo) X(clGetHostTimer) \
  X(clGetImageInfo) X(clGetKernelArgInfo) X(clGetKernelInfo) X(clGetKernelSubGroupInfo) \
  X(clGetKernelSubGroupInfoKHR) X(clGetKernelWorkGroupInfo) X(clGetMemObjectInfo) \
  X(clGetPipeInfo) X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo) \
  X(clGetProgramInfo) X(clGetSamplerInfo) X(clGetSupportedImageFormats) X(clLinkProgram) \
  X(clReleaseCommandQueue) X(clReleaseContext) X(clReleaseDevice) X(clReleaseDeviceEXT) \
  X(clReleaseEvent) X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) \
  X(clReleaseSampler) X(clRetainCommandQueue) X(clRetainContext) X(clRetainDevice) \
  X(clRetainDeviceEXT) X(clRetainEvent) X(clRetainKernel) X(clRetainMemObject) \
  X(clRetainProgram) X(clRetainSampler) X(clSVMAlloc) X(clSVMFree) X(clSetCommandQueueProperty) \
  X(clSetContextDestructorCallback) X(clSetDefaultDeviceCommandQueue) X(clSetEventCallback) \
  X(clSetKernelArg) X(clSetKernelArgSVMPointer) X(clSetKernelExecInfo) \
  X(clSetMemObjectDestructorCallback) X(clSetProgramReleaseCallback) \
  X(clSetProgramSpecializationConstant) X(clSetUserEventStatus) X(clUnloadCompiler) \
  X(clUnloadPlatformCompiler) X(clWaitForEvents)
// clang-format on

const void* clforge::device::api::dispatch_table() {
  static constexpr cl_icd_dispatch table = [] {
    cl_icd_dispatch entries = {};
#define ENTER(function) entries.function = function;
    ENTRY_POINTS(ENTER)
#undef ENTER
    return entries;
  }();
  return &table;
}
