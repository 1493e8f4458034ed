// The error codes of the platform layer and of buffers.
/*!
[config]
kind: program
sources: check.c
api: 1.2
api_version_min: 1.2
[test] name: unknown-query
       args: unknown-query
[test] name: query-too-small
       args: query-too-small
[test] name: null-objects
       args: null-objects
[test] name: null-device
       args: null-device
[test] name: null-buffer
       args: null-buffer
[test] name: null-kernel
       args: null-kernel
[test] name: device-ids
       args: device-ids
[test] name: device-type
       args: device-type
[test] name: create-context
       args: create-context
[test] name: queue-properties
       args: queue-properties
[test] name: buffer-size
       args: buffer-size
[test] name: buffer-too-large
       args: buffer-too-large
[test] name: buffer-flags
       args: buffer-flags
[test] name: host-pointer
       args: host-pointer
[test] name: out-of-bounds
       args: out-of-bounds
[test] name: copy-overlap
       args: copy-overlap
[test] name: fill-pattern
       args: fill-pattern
[test] name: host-access
       args: host-access
[test] name: unmap-other-pointer
       args: unmap-other-pointer
[test] name: sub-buffer
       args: sub-buffer
[test] name: sub-buffer-alignment
       args: sub-buffer-alignment
[test] name: wait-list
       args: wait-list
[test] name: other-context
       args: other-context
!*/
#include "check.h"

// Each call here is wrong in one way only, since a driver may report any of several errors.

enum { NO_QUERY = 0x7FFF };

CHECK(unknown_query) {
  cl_mem buffer = counting_buffer(4, 0);
  cl_event event = MADE(clCreateUserEvent(context, &status));
  size_t size = 0;
  EQUAL(clGetPlatformInfo(platform, NO_QUERY, 0, NULL, &size), CL_INVALID_VALUE);
  EQUAL(clGetDeviceInfo(device, NO_QUERY, 0, NULL, &size), CL_INVALID_VALUE);
  EQUAL(clGetContextInfo(context, NO_QUERY, 0, NULL, &size), CL_INVALID_VALUE);
  EQUAL(clGetCommandQueueInfo(queue, NO_QUERY, 0, NULL, &size), CL_INVALID_VALUE);
  EQUAL(clGetMemObjectInfo(buffer, NO_QUERY, 0, NULL, &size), CL_INVALID_VALUE);
  EQUAL(clGetEventInfo(event, NO_QUERY, 0, NULL, &size), CL_INVALID_VALUE);
}

CHECK(query_too_small) {
  cl_mem buffer = counting_buffer(4, 0);
  char room[1024];
  EQUAL(clGetPlatformInfo(platform, CL_PLATFORM_VERSION, 1, room, NULL), CL_INVALID_VALUE);
  EQUAL(clGetDeviceInfo(device, CL_DEVICE_TYPE, 1, room, NULL), CL_INVALID_VALUE);
  EQUAL(clGetContextInfo(context, CL_CONTEXT_DEVICES, 1, room, NULL), CL_INVALID_VALUE);
  EQUAL(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, 1, room, NULL), CL_INVALID_VALUE);
  EQUAL(clGetMemObjectInfo(buffer, CL_MEM_SIZE, 1, room, NULL), CL_INVALID_VALUE);
}

CHECK(null_objects) {
  size_t size = 0;
  EQUAL(clGetDeviceInfo(NULL, CL_DEVICE_TYPE, 0, NULL, &size), CL_INVALID_DEVICE);
  EQUAL(clRetainContext(NULL), CL_INVALID_CONTEXT);
  EQUAL(clFinish(NULL), CL_INVALID_COMMAND_QUEUE);
  EQUAL(clReleaseMemObject(NULL), CL_INVALID_MEM_OBJECT);
  EQUAL(clReleaseSampler(NULL), CL_INVALID_SAMPLER);
  EQUAL(clReleaseProgram(NULL), CL_INVALID_PROGRAM);
  EQUAL(clReleaseKernel(NULL), CL_INVALID_KERNEL);
  EQUAL(clReleaseEvent(NULL), CL_INVALID_EVENT);
}

// The loader answers for a call's first object, and the driver for the others.
CHECK(null_device) {
  REFUSED(clCreateCommandQueue(context, NULL, 0, &status), CL_INVALID_DEVICE);
}

CHECK(null_buffer) {
  cl_int host = 0;
  EQUAL(clEnqueueReadBuffer(queue, NULL, CL_TRUE, 0, 4, &host, 0, NULL, NULL),
        CL_INVALID_MEM_OBJECT);
}

CHECK(null_kernel) {
  EQUAL(clEnqueueNDRangeKernel(queue, NULL, 1, NULL, (size_t[]){1}, NULL, 0, NULL, NULL),
        CL_INVALID_KERNEL);
}

CHECK(device_ids) {
  cl_device_id found = NULL;
  EQUAL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, &found, NULL), CL_INVALID_VALUE);
  EQUAL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, NULL, NULL), CL_INVALID_VALUE);
}

CHECK(device_type) {
  cl_uint count = 0;
  EQUAL(clGetDeviceIDs(platform, 0, 0, NULL, &count), CL_INVALID_DEVICE_TYPE);
}

CHECK(create_context) {
  const cl_context_properties own = (cl_context_properties)platform;
  const cl_context_properties plain[] = {CL_CONTEXT_PLATFORM, own, 0};
  const cl_context_properties unknown[] = {CL_CONTEXT_PLATFORM, own, NO_QUERY, 1, 0};
  const cl_context_properties twice[] = {CL_CONTEXT_PLATFORM, own, CL_CONTEXT_PLATFORM, own, 0};
  REFUSED(clCreateContext(plain, 0, &device, NULL, NULL, &status), CL_INVALID_VALUE);
  REFUSED(clCreateContext(plain, 1, &device, NULL, &status, &status), CL_INVALID_VALUE);
  REFUSED(clCreateContext(unknown, 1, &device, NULL, NULL, &status), CL_INVALID_PROPERTY);
  REFUSED(clCreateContext(twice, 1, &device, NULL, NULL, &status), CL_INVALID_PROPERTY);
}

CHECK(queue_properties) {
  REFUSED(clCreateCommandQueue(context, device, 1 << 20, &status), CL_INVALID_VALUE);
}

CHECK(buffer_size) {
  REFUSED(clCreateBuffer(context, 0, 0, NULL, &status), CL_INVALID_BUFFER_SIZE);
}

CHECK(buffer_too_large) {
  const cl_ulong largest = DEVICE(cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  if (largest >= SIZE_MAX)
    skip("the host cannot name a larger size than the device allows");
  REFUSED(clCreateBuffer(context, 0, (size_t)largest + 1, NULL, &status), CL_INVALID_BUFFER_SIZE);
}

CHECK(buffer_flags) {
  cl_int host[4] = {0};
  const cl_mem_flags use = CL_MEM_USE_HOST_PTR;
  REFUSED(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 16, NULL, &status),
          CL_INVALID_VALUE);
  REFUSED(clCreateBuffer(context, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 16, NULL, &status),
          CL_INVALID_VALUE);
  REFUSED(clCreateBuffer(context, use | CL_MEM_ALLOC_HOST_PTR, 16, host, &status),
          CL_INVALID_VALUE);
  REFUSED(clCreateBuffer(context, use | CL_MEM_COPY_HOST_PTR, 16, host, &status), CL_INVALID_VALUE);
}

CHECK(host_pointer) {
  cl_int host[4] = {0};
  REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16, NULL, &status), CL_INVALID_HOST_PTR);
  REFUSED(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, NULL, &status), CL_INVALID_HOST_PTR);
  REFUSED(clCreateBuffer(context, 0, 16, host, &status), CL_INVALID_HOST_PTR);
}

CHECK(out_of_bounds) {
  cl_mem buffer = counting_buffer(4, 0);
  cl_mem large = counting_buffer(16, 0);
  cl_int host[16] = {0};
  EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 4, 16, host, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 17, host, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 16, NULL, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueCopyBuffer(queue, large, buffer, 0, 4, 16, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueCopyBuffer(queue, buffer, large, 4, 0, 16, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueFillBuffer(queue, buffer, host, 4, 4, 16, 0, NULL, NULL), CL_INVALID_VALUE);
  REFUSED(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 4, 16, 0, NULL, NULL, &status),
          CL_INVALID_VALUE);
}

CHECK(copy_overlap) {
  cl_mem buffer = counting_buffer(16, 0);
  EQUAL(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 28, 32, 0, NULL, NULL), CL_MEM_COPY_OVERLAP);
  EQUAL(clEnqueueCopyBuffer(queue, buffer, buffer, 28, 0, 32, 0, NULL, NULL), CL_MEM_COPY_OVERLAP);
}

CHECK(fill_pattern) {
  cl_mem buffer = counting_buffer(24, 0);
  const cl_int pattern[4] = {0};
  EQUAL(clEnqueueFillBuffer(queue, buffer, pattern, 3, 0, 24, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueFillBuffer(queue, buffer, pattern, 8, 4, 16, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueFillBuffer(queue, buffer, pattern, 8, 0, 12, 0, NULL, NULL), CL_INVALID_VALUE);
  EQUAL(clEnqueueFillBuffer(queue, buffer, NULL, 4, 0, 16, 0, NULL, NULL), CL_INVALID_VALUE);
}

CHECK(host_access) {
  cl_mem in = MADE(clCreateBuffer(context, CL_MEM_HOST_WRITE_ONLY, 4, NULL, &status));
  cl_mem out = MADE(clCreateBuffer(context, CL_MEM_HOST_READ_ONLY, 4, NULL, &status));
  cl_int host = 0;
  EQUAL(clEnqueueReadBuffer(queue, in, CL_TRUE, 0, 4, &host, 0, NULL, NULL), CL_INVALID_OPERATION);
  EQUAL(clEnqueueWriteBuffer(queue, out, CL_TRUE, 0, 4, &host, 0, NULL, NULL),
        CL_INVALID_OPERATION);
  REFUSED(clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, NULL, &status),
          CL_INVALID_OPERATION);
}

CHECK(unmap_other_pointer) {
  cl_int host = 0;
  EQUAL(clEnqueueUnmapMemObject(queue, counting_buffer(4, 0), &host, 0, NULL, NULL),
        CL_INVALID_VALUE);
}

static cl_mem part_of(cl_mem buffer, cl_mem_flags flags, size_t origin, size_t size) {
  return clCreateSubBuffer(buffer, flags, CL_BUFFER_CREATE_TYPE_REGION,
                           &(cl_buffer_region){origin, size}, &status);
}

CHECK(sub_buffer) {
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_READ_ONLY, 256, NULL, &status));
  cl_mem part = MADE(part_of(buffer, 0, 0, 128));
  REFUSED(part_of(buffer, 0, 0, 257), CL_INVALID_VALUE);
  REFUSED(part_of(buffer, CL_MEM_WRITE_ONLY, 0, 16), CL_INVALID_VALUE);
  REFUSED(part_of(buffer, CL_MEM_ALLOC_HOST_PTR, 0, 16), CL_INVALID_VALUE);
  REFUSED(part_of(buffer, 0, 0, 0), CL_INVALID_BUFFER_SIZE);
  REFUSED(part_of(part, 0, 0, 16), CL_INVALID_MEM_OBJECT);
}

CHECK(sub_buffer_alignment) {
  cl_mem buffer = counting_buffer(64, 0);
  REFUSED(part_of(buffer, 0, 1, 16), CL_MISALIGNED_SUB_BUFFER_OFFSET);
}

CHECK(wait_list) {
  cl_event none = NULL;
  cl_event done = NULL;
  OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &done));
  cl_mem buffer = counting_buffer(4, 0);
  cl_int host = 0;
  EQUAL(clWaitForEvents(0, &done), CL_INVALID_VALUE);
  EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &host, 1, NULL, NULL),
        CL_INVALID_EVENT_WAIT_LIST);
  EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &host, 0, &done, NULL),
        CL_INVALID_EVENT_WAIT_LIST);
  EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &host, 1, &none, NULL),
        CL_INVALID_EVENT_WAIT_LIST);
}

CHECK(other_context) {
  cl_context other = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));
  cl_mem foreign = MADE(clCreateBuffer(other, 0, 4, NULL, &status));
  cl_event event = MADE(clCreateUserEvent(other, &status));
  OK(clSetUserEventStatus(event, CL_COMPLETE));
  const cl_int host = 0;
  EQUAL(clEnqueueWriteBuffer(queue, foreign, CL_TRUE, 0, 4, &host, 0, NULL, NULL),
        CL_INVALID_CONTEXT);
  EQUAL(clEnqueueWriteBuffer(queue, counting_buffer(1, 0), CL_TRUE, 0, 4, &host, 1, &event, NULL),
        CL_INVALID_CONTEXT);
}
