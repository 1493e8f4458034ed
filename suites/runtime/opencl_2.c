// What OpenCL 2.0 added to the API.
/*!
[config]
kind: program
sources: check.c
api: 2.0
api_version_min: 2.0
[test] name: queue-with-properties
       args: queue-with-properties
[test] name: sampler-with-properties
       args: sampler-with-properties
[test] name: svm-capabilities
       args: svm-capabilities
[test] name: svm-in-kernel
       args: svm-in-kernel
[test] name: svm-fill-and-copy
       args: svm-fill-and-copy
[test] name: pipe
       args: pipe
!*/
#include "check.h"

// 3.0 made much of 2.0 optional, and a device that lacks a part must say so in every way.

static bool has_svm(void) {
  return DEVICE(cl_device_svm_capabilities, CL_DEVICE_SVM_CAPABILITIES) != 0;
}

static cl_int* svm_ints(size_t count) {
  if (!has_svm())
    skip("the device has no shared virtual memory");
  status = CL_SUCCESS;
  return require_object(clSVMAlloc(context, CL_MEM_READ_WRITE, count * sizeof(cl_int), 0),
                        "clSVMAlloc", HERE);
}

CHECK(queue_with_properties) {
  const cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue made = MADE(clCreateCommandQueueWithProperties(context, device, timed, &status));
  EQUAL(INFO(cl_bitfield, clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES),
        CL_QUEUE_PROFILING_ENABLE);
  made = MADE(clCreateCommandQueueWithProperties(context, device, NULL, &status));
  EQUAL(INFO(cl_bitfield, clGetCommandQueueInfo, made, CL_QUEUE_PROPERTIES), 0);
  const cl_queue_properties unknown[] = {0x7FFF, 1, 0};
  REFUSED(clCreateCommandQueueWithProperties(context, device, unknown, &status), CL_INVALID_VALUE);
}

CHECK(sampler_with_properties) {
  if (!DEVICE(cl_bool, CL_DEVICE_IMAGE_SUPPORT))
    skip("the device has no images");
  const cl_sampler_properties linear[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  cl_sampler sampler = MADE(clCreateSamplerWithProperties(context, linear, &status));
  EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE), CL_FILTER_LINEAR);
  EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_CLAMP);
  EQUAL(INFO(cl_bool, clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS), CL_TRUE);
}

CHECK(svm_capabilities) {
  if (has_svm() || device_version() < 300)
    EXPECT(DEVICE(cl_bitfield, CL_DEVICE_SVM_CAPABILITIES) & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
  else
    EXPECT(clSVMAlloc(context, CL_MEM_READ_WRITE, 4, 0) == NULL);
  EXPECT(clSVMAlloc(context, CL_MEM_READ_WRITE, 0, 0) == NULL);
  EQUAL(INFO(cl_bool, clGetMemObjectInfo, counting_buffer(1, 0), CL_MEM_USES_SVM_POINTER),
        CL_FALSE);
}

CHECK(svm_in_kernel) {
  cl_int* shared = svm_ints(260);
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, shared, 1040, 0, NULL, NULL));
  memcpy(shared, counting(260, 0), 1040);
  OK(clEnqueueSVMUnmap(queue, shared, 0, NULL, NULL));
  cl_kernel kernel = add_kernel(NULL, 10);
  OK(clSetKernelArgSVMPointer(kernel, 0, shared + 4));
  launch(kernel, 256);
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, shared, 1040, 0, NULL, NULL));
  SAME_INTS(shared, counting(4, 0), 4);
  SAME_INTS(shared + 4, counting(256, 14), 256);
}

CHECK(svm_fill_and_copy) {
  cl_int* shared = svm_ints(4);
  cl_int host[4] = {0};
  OK(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, counting(4, 0), 16, 0, NULL, NULL));
  OK(clEnqueueSVMMemFill(queue, shared + 1, &(cl_int){9}, 4, 8, 0, NULL, NULL));
  OK(clEnqueueSVMMemcpy(queue, CL_TRUE, host, shared, 16, 0, NULL, NULL));
  const cl_int expected[] = {0, 9, 9, 3};
  SAME_INTS(host, expected, 4);
  clSVMFree(context, shared);
}

CHECK(pipe) {
  if (device_version() >= 300 && DEVICE(cl_uint, CL_DEVICE_MAX_PIPE_ARGS) == 0) {
    REFUSED(clCreatePipe(context, 0, 4, 16, NULL, &status), CL_INVALID_OPERATION);
    return;
  }
  cl_mem pipe = MADE(clCreatePipe(context, 0, 4, 16, NULL, &status));
  EQUAL(INFO(cl_mem_object_type, clGetMemObjectInfo, pipe, CL_MEM_TYPE), CL_MEM_OBJECT_PIPE);
  EQUAL(INFO(cl_uint, clGetPipeInfo, pipe, CL_PIPE_PACKET_SIZE), 4);
  EQUAL(INFO(cl_uint, clGetPipeInfo, pipe, CL_PIPE_MAX_PACKETS), 16);
}
