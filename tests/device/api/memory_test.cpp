#include "device/api/fixture.hpp"

#include <array>
#include <numeric>
#include <random>
#include <set>
#include <utility>

namespace clforge::test {
namespace {

using Buffers = DeviceApi;
using Triple = std::array<size_t, 3>;

Ints counting(std::size_t count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

TEST_F(Buffers, FlagsAreCheckedAndInherited) {
  cl_int word = 0;
  EXPECT_NOT_MADE(clCreateBuffer(context, 0, 4, &word, &status), CL_INVALID_HOST_PTR, "`host_ptr`");
  EXPECT_NOT_MADE(clCreateBuffer(context, 0, SIZE_MAX, nullptr, &status), CL_INVALID_BUFFER_SIZE,
                  "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
  cl_mem parent = buffer(counting(64), CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY);
  const auto part = [&](cl_mem_flags flags, cl_buffer_region region) {
    return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  };
  EXPECT_NOT_MADE(part(CL_MEM_READ_WRITE, {0, 4}), CL_INVALID_VALUE, "more access");
  EXPECT_NOT_MADE(part(0, {4, 4}), CL_MISALIGNED_SUB_BUFFER_OFFSET, "multiple of 128");
  EXPECT_NOT_MADE(part(0, {128, SIZE_MAX}), CL_INVALID_VALUE, "past the end");
  cl_mem child = keep(part(0, {128, 8}));
  EXPECT_EQ(read(child), (Ints{32, 33}));
  EXPECT_REFUSED(clEnqueueWriteBuffer(queue, child, CL_TRUE, 0, 4, &word, 0, nullptr, nullptr),
                 CL_INVALID_OPERATION, "may not write `buffer`");
  EXPECT_REFUSED(clEnqueueCopyBuffer(queue, parent, child, 132, 0, 8, 0, nullptr, nullptr),
                 CL_MEM_COPY_OVERLAP, "overlaps");
}

TEST_F(Buffers, AFillEndsWhereItShould) {
  const std::array<cl_int, 2> pattern = {5, 6};
  for (const std::size_t count : {0, 2, 6, 4096, 20002}) {
    Ints expected(count + 4, -1);
    cl_mem memory = buffer(expected);
    ASSERT_OK(
        clEnqueueFillBuffer(queue, memory, pattern.data(), 8, 8, count * 4, 0, nullptr, nullptr));
    for (std::size_t i = 0; i < count; ++i)
      expected[i + 2] = pattern[i % 2];
    EXPECT_EQ(read(memory), expected);
  }
}

TEST_F(Buffers, MappingGivesTheApplicationsOwnMemory) {
  Ints host = counting(4);
  cl_mem memory = keep(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 16, host.data(), nullptr));
  void* mapped =
      clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_WRITE, 8, 4, 0, nullptr, nullptr, nullptr);
  ASSERT_EQ(mapped, &host[2]);
  EXPECT_EQ(info<cl_uint>(clGetMemObjectInfo, memory, CL_MEM_MAP_COUNT), 1U);
  host[2] = 9;
  ASSERT_OK(clEnqueueUnmapMemObject(queue, memory, mapped, 0, nullptr, nullptr));
  EXPECT_EQ(read(memory), (Ints{0, 1, 9, 3}));
  EXPECT_REFUSED(clEnqueueUnmapMemObject(queue, memory, mapped, 0, nullptr, nullptr),
                 CL_INVALID_VALUE, "unmapped already");
}

// Against a model that lists every int of both sides.
TEST_F(Buffers, RectanglesWithinOneBufferCopyOrOverlapExactly) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same cases on every run.
  std::set<cl_int> outcomes;
  for (int round = 0; round < 500; ++round) {
    const auto below = [&](size_t limit) { return random() % limit; };
    const Triple size = {1 + below(4), 1 + below(3), 1 + below(3)};
    const size_t row = size[0] + below(5), slice = row * (size[1] + below(3));
    const Triple from = {below(6), below(3), below(2)}, to = {below(6), below(3), below(2)};
    const auto places = [&](const Triple& origin) {
      std::vector<size_t> all(size[0] * size[1] * size[2]);
      for (size_t i = 0; i < all.size(); ++i)
        all[i] = origin[0] + i % size[0] + (origin[1] + i / size[0] % size[1]) * row +
                 (origin[2] + i / size[0] / size[1]) * slice;
      return all;
    };
    const auto sources = places(from), targets = places(to);
    Ints expected = counting(100);
    cl_mem memory = buffer(expected);
    cl_int outcome = CL_SUCCESS;
    if (std::max(sources.back(), targets.back()) >= expected.size())
      outcome = CL_INVALID_VALUE;
    else if (std::find_first_of(sources.begin(), sources.end(), targets.begin(), targets.end()) !=
             sources.end())
      outcome = CL_MEM_COPY_OVERLAP;
    for (std::size_t i = 0; outcome == CL_SUCCESS && i < sources.size(); ++i)
      expected[targets[i]] = static_cast<cl_int>(sources[i]);

    const auto in_bytes = [](const Triple& ints) { return Triple{ints[0] * 4, ints[1], ints[2]}; };
    ASSERT_EQ(clEnqueueCopyBufferRect(queue, memory, memory, in_bytes(from).data(),
                                      in_bytes(to).data(), in_bytes(size).data(), row * 4,
                                      slice * 4, row * 4, slice * 4, 0, nullptr, nullptr),
              outcome);
    ASSERT_EQ(read(memory), expected);
    outcomes.insert(outcome);
  }
  EXPECT_EQ(outcomes.size(), 3U);
}

TEST_F(Buffers, ARectangleThatWrapsAroundIsRefused) {
  const Triple origin = {0, size_t{1} << 62, 0}, zero = {}, region = {4, 1, 1};
  cl_int word = 0;
  EXPECT_REFUSED(clEnqueueReadBufferRect(queue, buffer({1}), CL_TRUE, origin.data(), zero.data(),
                                         region.data(), 4, 0, 0, 0, &word, 0, nullptr, nullptr),
                 CL_INVALID_VALUE, "`buffer_origin`");
}

struct Shape {
  const char* type_name;
  cl_mem_object_type type;
  Triple extent;
  const char* last_pixel;
};

constexpr cl_image_format one_int = {CL_R, CL_SIGNED_INT32};

class Images : public DeviceApi, public testing::WithParamInterface<Shape> {
protected:
  // Each pixel holds its index. The host's rows and slices have gaps between them.
  cl_mem counting_image(cl_mem_flags flags) {
    const auto [width, rows, slices] = GetParam().extent;
    const bool is_1d_array = GetParam().type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    cl_image_desc desc = {GetParam().type, width, rows, slices, is_1d_array ? rows : slices};
    if (desc.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
      desc.buffer = buffer(counting(width));
      return keep(clCreateImage(context, 0, &one_int, &desc, nullptr, nullptr));
    }
    const size_t row = width + 1, slice = row * (is_1d_array ? 2 : rows + 1);
    desc.image_row_pitch = row * 4;
    desc.image_slice_pitch = rows > 1 && (is_1d_array || slices > 1) ? slice * 4 : 0;
    Ints& host = hosts_.emplace_back(slice * rows * slices, -1);
    for (size_t i = 0; i < pixel_count(); ++i)
      host[i % width + i / width % rows * (is_1d_array ? slice : row) + i / width / rows * slice] =
          static_cast<cl_int>(i);
    return keep(clCreateImage(context, flags, &one_int, &desc, host.data(), nullptr));
  }

  static size_t pixel_count() {
    return GetParam().extent[0] * GetParam().extent[1] * GetParam().extent[2];
  }

  Ints pixels(cl_mem image) {
    Ints all(pixel_count());
    EXPECT_EQ(clEnqueueReadImage(queue, image, CL_TRUE, zero.data(), GetParam().extent.data(), 0, 0,
                                 all.data(), 0, nullptr, nullptr),
              CL_SUCCESS);
    return all;
  }

  const Triple zero = {}, one = {1, 1, 1};
  const Triple last = {GetParam().extent[0] - 1, GetParam().extent[1] - 1,
                       GetParam().extent[2] - 1};

private:
  std::vector<Ints> hosts_;
};

TEST_P(Images, CommandsAndKernelsAgreeOnWhereAPixelIs) {
  cl_kernel code = kernel(("kernel void k(read_only " + std::string(GetParam().type_name) +
                           " image, global int* out) { *out = read_imagei(image, " +
                           GetParam().last_pixel + ").x; }")
                              .c_str());
  for (const cl_mem_flags flags : {CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR}) {
    cl_mem image = counting_image(flags), out = buffer({-1});
    Ints expected = counting(pixel_count());
    EXPECT_EQ(pixels(image), expected);

    ASSERT_OK(clEnqueueCopyImage(queue, image, image, last.data(), zero.data(), one.data(), 0,
                                 nullptr, nullptr));
    const cl_int4 colour = {{77}};
    ASSERT_OK(
        clEnqueueFillImage(queue, image, &colour, last.data(), one.data(), 0, nullptr, nullptr));
    expected.front() = std::exchange(expected.back(), 77);
    cl_mem packed = buffer(Ints(pixel_count()));
    ASSERT_OK(clEnqueueCopyImageToBuffer(queue, image, packed, zero.data(),
                                         GetParam().extent.data(), 0, 0, nullptr, nullptr));
    EXPECT_EQ(read(packed), expected);

    size_t row_pitch = 0, slice_pitch = 0;
    void* mapped = clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_WRITE, last.data(), one.data(),
                                     &row_pitch, &slice_pitch, 0, nullptr, nullptr, nullptr);
    ASSERT_NE(mapped, nullptr);
    ++*static_cast<cl_int*>(mapped);
    ASSERT_OK(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
    ASSERT_OK(set(code, 0, image) | set(code, 1, out));
    ASSERT_OK(launch(code, 1));
    EXPECT_EQ(read(out), Ints{78});

    ASSERT_OK(clEnqueueCopyBufferToImage(queue, buffer(counting(pixel_count())), image, 0,
                                         zero.data(), GetParam().extent.data(), 0, nullptr,
                                         nullptr));
    EXPECT_EQ(pixels(image), counting(pixel_count()));
    for (std::size_t i = 0; i < 3; ++i) {
      Triple region = one;
      region[i] = 2;
      EXPECT_REFUSED(clEnqueueWriteImage(queue, image, CL_TRUE, last.data(), region.data(), 0, 0,
                                         &colour, 0, nullptr, nullptr),
                     CL_INVALID_VALUE, "`region[" + std::to_string(i) + "]` (2) reach past");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    , Images,
    testing::Values(
        Shape{"image1d_t", CL_MEM_OBJECT_IMAGE1D, {5, 1, 1}, "4"},
        Shape{"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER, {5, 1, 1}, "4"},
        Shape{"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, {5, 3, 1}, "(int2)(4, 2)"},
        Shape{"image2d_t", CL_MEM_OBJECT_IMAGE2D, {5, 3, 1}, "(int2)(4, 2)"},
        Shape{"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, {5, 3, 2}, "(int4)(4, 2, 1, 0)"},
        Shape{"image3d_t", CL_MEM_OBJECT_IMAGE3D, {5, 3, 2}, "(int4)(4, 2, 1, 0)"}),
    [](const auto& test) { return test.param.type_name; });

} // namespace
} // namespace clforge::test
