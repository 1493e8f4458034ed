// Images and samplers, from the host.
/*!
[config]
kind: program
sources: check.c
api: 1.2
api_version_min: 1.2
need_image_support: true
[test] name: required-formats
       args: required-formats
[test] name: info
       args: info
[test] name: read-write
       args: read-write
[test] name: row-pitch
       args: row-pitch
[test] name: copy
       args: copy
[test] name: copy-with-buffer
       args: copy-with-buffer
[test] name: fill
       args: fill
[test] name: map
       args: map
[test] name: three-dimensions
       args: three-dimensions
[test] name: arrays
       args: arrays
[test] name: from-buffer
       args: from-buffer
[test] name: sampler
       args: sampler
[test] name: sampler-errors
       args: sampler-errors
[test] name: create-errors
       args: create-errors
[test] name: transfer-errors
       args: transfer-errors
!*/
#include "check.h"

// A pixel is four bytes, so it can be handled as one int.
static const cl_image_format bytes = {CL_RGBA, CL_UNSIGNED_INT8};
static const cl_image_desc square = {
    .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4};
static const size_t zero[] = {0, 0, 0};
static const size_t whole[] = {4, 4, 1};
static const size_t corner[] = {1, 2, 0};
static const size_t box[] = {2, 2, 1};
static const cl_int in_box[] = {9, 10, 13, 14};

static cl_mem counting_image(const cl_image_desc* shape, cl_int first) {
  return MADE(
      clCreateImage(context, CL_MEM_COPY_HOST_PTR, &bytes, shape, counting(64, first), &status));
}

static cl_int* read_pixels(cl_mem image, const size_t* origin, const size_t* region) {
  cl_int* pixels = counting(64, -1000);
  OK(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL));
  return pixels;
}

// The square's first content, with `values` in the box.
static cl_int* with_box(const cl_int* values) {
  cl_int* pixels = counting(16, 0);
  for (int i = 0; i < 4; ++i)
    pixels[in_box[i]] = values[i];
  return pixels;
}

CHECK(required_formats) {
  const cl_channel_type types[] = {
      CL_UNORM_INT8,    CL_UNORM_INT16,    CL_SIGNED_INT8,    CL_SIGNED_INT16, CL_SIGNED_INT32,
      CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_HALF_FLOAT,   CL_FLOAT};
  const cl_mem_flags uses[] = {CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
  for (int use = 0; use < 2; ++use) {
    cl_image_format formats[1024] = {{0}};
    OK(clGetSupportedImageFormats(context, uses[use], CL_MEM_OBJECT_IMAGE2D, 1024, formats, NULL));
    int found = 0;
    for (int i = 0; i < 1024; ++i)
      for (int type = 0; type < 10; ++type)
        if (formats[i].image_channel_order == CL_RGBA &&
            formats[i].image_channel_data_type == types[type])
          found |= 1 << type;
    EQUAL(found, 0x3FF);
  }
}

CHECK(info) {
  cl_mem image = counting_image(&square, 0);
  EQUAL(INFO(cl_mem_object_type, clGetMemObjectInfo, image, CL_MEM_TYPE), CL_MEM_OBJECT_IMAGE2D);
  const cl_image_format format = INFO(cl_image_format, clGetImageInfo, image, CL_IMAGE_FORMAT);
  EQUAL(format.image_channel_order, CL_RGBA);
  EQUAL(format.image_channel_data_type, CL_UNSIGNED_INT8);
  EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE), 4);
  AT_LEAST(INFO(size_t, clGetImageInfo, image, CL_IMAGE_ROW_PITCH), 16);
  EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_WIDTH), 4);
  EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_HEIGHT), 4);
  EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_DEPTH), 0);
  EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_SLICE_PITCH), 0);
  EQUAL(INFO(size_t, clGetImageInfo, image, CL_IMAGE_ARRAY_SIZE), 0);
}

CHECK(read_write) {
  cl_mem image = counting_image(&square, 0);
  SAME_INTS(read_pixels(image, corner, box), in_box, 4);
  OK(clEnqueueWriteImage(queue, image, CL_TRUE, corner, box, 0, 0, counting(4, 50), 0, NULL, NULL));
  SAME_INTS(read_pixels(image, zero, whole), with_box(counting(4, 50)), 16);
}

CHECK(row_pitch) {
  cl_image_desc padded = square;
  padded.image_row_pitch = 32;
  cl_mem image = counting_image(&padded, 0);
  cl_int host[] = {-1, -1, -1, -1, -1, -1};
  OK(clEnqueueReadImage(queue, image, CL_TRUE, corner, box, 12, 0, host, 0, NULL, NULL));
  const cl_int expected[] = {17, 18, -1, 25, 26};
  SAME_INTS(host, expected, 5);
}

CHECK(copy) {
  cl_mem image = counting_image(&square, 0);
  OK(clEnqueueCopyImage(queue, counting_image(&square, 100), image, zero, corner, box, 0, NULL,
                        NULL));
  const cl_int copied[] = {100, 101, 104, 105};
  SAME_INTS(read_pixels(image, zero, whole), with_box(copied), 16);
}

CHECK(copy_with_buffer) {
  cl_mem image = counting_image(&square, 0);
  cl_mem buffer = counting_buffer(8, 100);
  OK(clEnqueueCopyImageToBuffer(queue, image, buffer, corner, box, 16, 0, NULL, NULL));
  OK(clEnqueueCopyBufferToImage(queue, buffer, image, 0, corner, box, 0, NULL, NULL));
  SAME_INTS(read_ints(buffer, 8) + 4, in_box, 4);
  SAME_INTS(read_pixels(image, zero, whole), with_box(counting(4, 100)), 16);
}

CHECK(fill) {
  cl_mem image = counting_image(&square, 0);
  const cl_uint color[] = {1, 2, 2, 1};
  OK(clEnqueueFillImage(queue, image, color, corner, box, 0, NULL, NULL));
  const cl_int filled[] = {0x01020201, 0x01020201, 0x01020201, 0x01020201};
  SAME_INTS(read_pixels(image, zero, whole), with_box(filled), 16);
}

CHECK(map) {
  cl_mem image = counting_image(&square, 0);
  size_t pitch = 0;
  cl_int* mapped = MADE(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, corner,
                                          box, &pitch, NULL, 0, NULL, NULL, &status));
  for (size_t i = 0; i < 4; ++i)
    mapped[i / 2 * pitch / 4 + i % 2] += 100;
  OK(clEnqueueUnmapMemObject(queue, image, mapped, 0, NULL, NULL));
  const cl_int changed[] = {109, 110, 113, 114};
  SAME_INTS(read_pixels(image, zero, whole), with_box(changed), 16);
}

CHECK(three_dimensions) {
  if (DEVICE(size_t, CL_DEVICE_IMAGE3D_MAX_DEPTH) == 0)
    skip("the device has no 3D images");
  cl_image_desc cube = square;
  cube.image_type = CL_MEM_OBJECT_IMAGE3D;
  cube.image_depth = 4;
  const cl_int expected[] = {25, 26, 41, 42};
  SAME_INTS(read_pixels(counting_image(&cube, 0), (size_t[]){1, 2, 1}, (size_t[]){2, 1, 2}),
            expected, 4);
}

CHECK(arrays) {
  cl_image_desc layers = square;
  layers.image_type = CL_MEM_OBJECT_IMAGE2D_ARRAY;
  layers.image_array_size = 4;
  SAME_INTS(read_pixels(counting_image(&layers, 0), (size_t[]){0, 0, 2}, whole), counting(16, 32),
            16);
  const cl_image_desc rows = {
      .image_type = CL_MEM_OBJECT_IMAGE1D_ARRAY, .image_width = 4, .image_array_size = 4};
  SAME_INTS(read_pixels(counting_image(&rows, 0), corner, box), in_box, 4);
}

CHECK(from_buffer) {
  const cl_image_desc row = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER,
                             .image_width = 16,
                             .buffer = counting_buffer(16, 0)};
  cl_mem image = MADE(clCreateImage(context, 0, &bytes, &row, NULL, &status));
  SAME_INTS(read_pixels(image, (size_t[]){3, 0, 0}, (size_t[]){4, 1, 1}), counting(4, 3), 4);
}

CHECK(sampler) {
  cl_sampler sampler =
      MADE(clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, &status));
  EXPECT(INFO(cl_context, clGetSamplerInfo, sampler, CL_SAMPLER_CONTEXT) == context);
  EQUAL(INFO(cl_bool, clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS), CL_TRUE);
  EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_REPEAT);
  EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE), CL_FILTER_LINEAR);
  OK(clReleaseSampler(sampler));
}

CHECK(sampler_errors) {
  REFUSED(clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, 0, &status), CL_INVALID_VALUE);
}

CHECK(create_errors) {
  cl_image_desc wide = square;
  wide.image_width = DEVICE(size_t, CL_DEVICE_IMAGE2D_MAX_WIDTH) + 1;
  REFUSED(clCreateImage(context, 0, NULL, &square, NULL, &status),
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  REFUSED(clCreateImage(context, 0, &bytes, NULL, NULL, &status), CL_INVALID_IMAGE_DESCRIPTOR);
  REFUSED(clCreateImage(context, CL_MEM_COPY_HOST_PTR, &bytes, &square, NULL, &status),
          CL_INVALID_HOST_PTR);
  EXPECT(clCreateImage(context, 0, &bytes, &wide, NULL, &status) == NULL);
  if (status != CL_INVALID_IMAGE_DESCRIPTOR) // That describes it too.
    EQUAL(status, CL_INVALID_IMAGE_SIZE);
}

CHECK(transfer_errors) {
  cl_mem image = counting_image(&square, 0);
  cl_mem floats = MADE(
      clCreateImage(context, 0, &(cl_image_format){CL_RGBA, CL_FLOAT}, &square, NULL, &status));
  cl_int host[64];
  EQUAL(clEnqueueCopyImage(queue, image, floats, zero, zero, box, 0, NULL, NULL),
        CL_IMAGE_FORMAT_MISMATCH);
  EQUAL(clEnqueueReadImage(queue, image, CL_TRUE, corner, whole, 0, 0, host, 0, NULL, NULL),
        CL_INVALID_VALUE);
  EQUAL(clEnqueueCopyImage(queue, image, image, zero, (size_t[]){1, 1, 0}, box, 0, NULL, NULL),
        CL_MEM_COPY_OVERLAP);
}
