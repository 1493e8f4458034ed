// Buffers and sub-buffers.
/*!
[config]
kind: program
sources: check.c
api: 1.2
api_version_min: 1.2
[test] name: read-write
       args: read-write
[test] name: large-transfer
       args: large-transfer
[test] name: copy-host-pointer
       args: copy-host-pointer
[test] name: use-host-pointer
       args: use-host-pointer
[test] name: copy
       args: copy
[test] name: fill
       args: fill
[test] name: read-rectangle
       args: read-rectangle
[test] name: write-rectangle
       args: write-rectangle
[test] name: copy-rectangle
       args: copy-rectangle
[test] name: map
       args: map
[test] name: map-count
       args: map-count
[test] name: sub-buffer
       args: sub-buffer
[test] name: info
       args: info
[test] name: migrate
       args: migrate
[test] name: destructor-callbacks
       args: destructor-callbacks
[test] name: release-while-queued
       args: release-while-queued
!*/
#include "check.h"

enum { COUNT = 256, SIZE = COUNT * sizeof(cl_int) };

CHECK(read_write) {
  cl_mem buffer = MADE(clCreateBuffer(context, 0, SIZE, NULL, &status));
  cl_int* expected = counting(COUNT, 0);
  OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, SIZE, expected, 0, NULL, NULL));
  OK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 40, 8, counting(2, -2), 0, NULL, NULL));
  expected[10] = -2;
  expected[11] = -1;
  SAME_INTS(read_ints(buffer, COUNT), expected, COUNT);
  cl_int part[4] = {0};
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 36, sizeof part, part, 0, NULL, NULL));
  OK(clFinish(queue));
  SAME_INTS(part, expected + 9, 4);
}

CHECK(large_transfer) {
  const size_t count = (is_full_profile() ? 1 << 21 : 1 << 17) + 1;
  SAME_INTS(read_ints(counting_buffer(count, 5), count), counting(count, 5), count);
}

CHECK(copy_host_pointer) {
  cl_int* host = counting(COUNT, 1);
  cl_mem buffer = MADE(
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, SIZE, host, &status));
  host[0] = -1;
  SAME_INTS(read_ints(buffer, COUNT), counting(COUNT, 1), COUNT);
}

CHECK(use_host_pointer) {
  cl_int* host = aligned_alloc(4096, 4096);
  memcpy(host, counting(COUNT, 0), SIZE);
  cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, SIZE, host, &status));
  EXPECT(INFO(void*, clGetMemObjectInfo, buffer, CL_MEM_HOST_PTR) == host);
  launch(add_kernel(buffer, 3), COUNT);
  const cl_int* mapped =
      MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 16, 64, 0, NULL, NULL, &status));
  EXPECT(mapped == host + 4);
  SAME_INTS(host + 4, counting(16, 7), 16);
}

CHECK(copy) {
  cl_mem target = counting_buffer(8, 0);
  OK(clEnqueueCopyBuffer(queue, counting_buffer(8, 100), target, 4, 8, 8, 0, NULL, NULL));
  OK(clEnqueueCopyBuffer(queue, target, target, 4, 16, 12, 0, NULL, NULL));
  const cl_int expected[] = {0, 1, 101, 102, 1, 101, 102, 7};
  SAME_INTS(read_ints(target, 8), expected, 8);
}

CHECK(fill) {
  for (size_t size = 1; size <= 128; size *= 2) {
    cl_mem buffer = counting_buffer(COUNT, 0);
    cl_int* pattern = counting(32, 0x01020304);
    cl_int* expected = counting(COUNT, 0);
    for (size_t at = 1; at < 4; ++at)
      memcpy((char*)expected + at * size, pattern, size);
    OK(clEnqueueFillBuffer(queue, buffer, pattern, size, size, 3 * size, 0, NULL, NULL));
    pattern[0] = 0; // The driver must have taken a copy.
    SAME_INTS(read_ints(buffer, COUNT), expected, COUNT);
  }
}

// The buffer is 2 slices of 4 rows of 4 ints, and the box is 2 of each from (1, 2, 0).
static const size_t corner[] = {4, 2, 0};
static const size_t box[] = {8, 2, 2};
static const size_t zero[] = {0, 0, 0};
static const cl_int in_box[] = {9, 10, 13, 14, 25, 26, 29, 30};

CHECK(read_rectangle) {
  cl_int host[8] = {0};
  OK(clEnqueueReadBufferRect(queue, counting_buffer(32, 0), CL_TRUE, corner, zero, box, 16, 64, 0,
                             0, host, 0, NULL, NULL));
  SAME_INTS(host, in_box, 8);
}

CHECK(write_rectangle) {
  cl_mem buffer = counting_buffer(32, 0);
  OK(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, corner, zero, box, 16, 64, 0, 0,
                              counting(8, 100), 0, NULL, NULL));
  cl_int* expected = counting(32, 0);
  for (int i = 0; i < 8; ++i)
    expected[in_box[i]] = 100 + i;
  SAME_INTS(read_ints(buffer, 32), expected, 32);
}

CHECK(copy_rectangle) {
  cl_mem target = counting_buffer(8, 0);
  OK(clEnqueueCopyBufferRect(queue, counting_buffer(32, 0), target, corner, zero, box, 16, 64, 0, 0,
                             0, NULL, NULL));
  SAME_INTS(read_ints(target, 8), in_box, 8);
}

CHECK(map) {
  const cl_map_flags ways[] = {CL_MAP_READ | CL_MAP_WRITE, CL_MAP_WRITE,
                               CL_MAP_WRITE_INVALIDATE_REGION};
  for (int way = 0; way < 3; ++way) {
    cl_mem buffer = counting_buffer(4, 0);
    cl_int* mapped =
        MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, ways[way], 4, 8, 0, NULL, NULL, &status));
    if (ways[way] != CL_MAP_WRITE_INVALIDATE_REGION)
      SAME_INTS(mapped, counting(2, 1), 2);
    mapped[0] = mapped[1] = 9;
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
    const cl_int expected[] = {0, 9, 9, 3};
    SAME_INTS(read_ints(buffer, 4), expected, 4);
  }
}

CHECK(map_count) {
  cl_mem buffer = counting_buffer(4, 0);
  void* mapped =
      MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 8, 0, NULL, NULL, &status));
  EQUAL(INFO(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 1);
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
  OK(clFinish(queue));
  EQUAL(INFO(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT), 0);
}

CHECK(sub_buffer) {
  const size_t origin = DEVICE(cl_uint, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const size_t first = origin / sizeof(cl_int);
  const size_t count = first + COUNT + 1;
  cl_mem whole = counting_buffer(count, 0);
  cl_mem part = MADE(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                       &(cl_buffer_region){origin, SIZE}, &status));
  EXPECT(INFO(cl_mem, clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT) == whole);
  EQUAL(INFO(size_t, clGetMemObjectInfo, part, CL_MEM_OFFSET), origin);
  EQUAL(INFO(size_t, clGetMemObjectInfo, part, CL_MEM_SIZE), SIZE);
  launch(add_kernel(part, 1000), COUNT);
  cl_int* expected = counting(count, 0);
  for (size_t i = 0; i < COUNT; ++i)
    expected[first + i] += 1000;
  SAME_INTS(read_ints(whole, count), expected, count);
  OK(clReleaseMemObject(whole)); // The part keeps it alive.
  SAME_INTS(read_ints(part, COUNT), expected + first, COUNT);
}

CHECK(info) {
  const cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
  cl_mem buffer = MADE(clCreateBuffer(context, flags, 100, NULL, &status));
  EQUAL(INFO(cl_mem_object_type, clGetMemObjectInfo, buffer, CL_MEM_TYPE), CL_MEM_OBJECT_BUFFER);
  EQUAL(INFO(cl_mem_flags, clGetMemObjectInfo, buffer, CL_MEM_FLAGS), flags);
  EQUAL(INFO(size_t, clGetMemObjectInfo, buffer, CL_MEM_SIZE), 100);
  EQUAL(INFO(size_t, clGetMemObjectInfo, buffer, CL_MEM_OFFSET), 0);
  EXPECT(INFO(void*, clGetMemObjectInfo, buffer, CL_MEM_HOST_PTR) == NULL);
  EXPECT(INFO(cl_mem, clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT) == NULL);
  EXPECT(INFO(cl_context, clGetMemObjectInfo, buffer, CL_MEM_CONTEXT) == context);
  OK(clRetainMemObject(buffer));
  EQUAL(INFO(cl_uint, clGetMemObjectInfo, buffer, CL_MEM_REFERENCE_COUNT), 2);
}

CHECK(migrate) {
  cl_mem buffer = counting_buffer(COUNT, 0);
  OK(clEnqueueMigrateMemObjects(queue, 1, &buffer, 0, 0, NULL, NULL));
  OK(clEnqueueMigrateMemObjects(queue, 1, &buffer, CL_MIGRATE_MEM_OBJECT_HOST, 0, NULL, NULL));
  SAME_INTS(read_ints(buffer, COUNT), counting(COUNT, 0), COUNT);
}

static _Atomic int digits;

static void CL_CALLBACK append_digit(cl_mem buffer, void* digit) {
  (void)buffer;
  digits = digits * 10 + (*(const char*)digit - '0');
}

CHECK(destructor_callbacks) {
  cl_mem buffer = counting_buffer(4, 0);
  OK(clSetMemObjectDestructorCallback(buffer, append_digit, "1"));
  OK(clSetMemObjectDestructorCallback(buffer, append_digit, "2"));
  OK(clRetainMemObject(buffer));
  OK(clReleaseMemObject(buffer));
  EQUAL(digits, 0);
  OK(clReleaseMemObject(buffer));
  EQUAL(await(&digits, 10), 21); // In reverse order.
}

CHECK(release_while_queued) {
  cl_mem source = counting_buffer(COUNT, 7);
  cl_mem target = counting_buffer(COUNT, 0);
  cl_event gate = MADE(clCreateUserEvent(context, &status));
  OK(clEnqueueCopyBuffer(queue, source, target, 0, 0, SIZE, 1, &gate, NULL));
  OK(clReleaseMemObject(source));
  counting_buffer(COUNT, -500); // It would take the memory, were that free.
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  SAME_INTS(read_ints(target, COUNT), counting(COUNT, 7), COUNT);
}
