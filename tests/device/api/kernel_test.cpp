#include "device/api/fixture.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cfenv>
#include <fstream>

namespace clforge::test {
namespace {

using Kernels = DeviceApi;
using Programs = DeviceApi;

TEST_F(Kernels, EachBadArgumentIsNamed) {
  cl_kernel code =
      kernel("kernel void k(global int* out, long n, local int* tile, read_only image2d_t in) {}");
  EXPECT_REFUSED(set(code, 4, 0), CL_INVALID_ARG_INDEX, "has 4 arguments");
  EXPECT_REFUSED(set(code, 1, cl_int{}), CL_INVALID_ARG_SIZE,
                 "argument 1 (`long n`) of kernel `k`");
  EXPECT_REFUSED(set(code, 2, 0), CL_INVALID_ARG_VALUE, "is `local`");
  EXPECT_REFUSED(set(code, 3, buffer({0})), CL_INVALID_MEM_OBJECT, "takes an image");
  const cl_image_format format = {CL_RGBA, CL_FLOAT};
  cl_mem image =
      keep(clCreateImage2D(context, CL_MEM_WRITE_ONLY, &format, 1, 1, 0, nullptr, nullptr));
  EXPECT_REFUSED(set(code, 3, image), CL_INVALID_ARG_VALUE, "CL_MEM_WRITE_ONLY");
  EXPECT_REFUSED(launch(code, 1), CL_INVALID_KERNEL_ARGS,
                 "(`int* out`) of kernel `k` has not been");
}

TEST_F(Kernels, AReleasedArgumentStopsTheLaunch) {
  cl_kernel code = kernel("kernel void k(global int* out) { *out = 1; }");
  cl_mem memory = clCreateBuffer(context, 0, 4, nullptr, nullptr);
  ASSERT_OK(set(code, 0, memory));
  ASSERT_OK(clReleaseMemObject(memory));
  EXPECT_REFUSED(launch(code, 1), CL_INVALID_KERNEL_ARGS, "has been released");
}

TEST_F(Kernels, ALaunchKeepsTheArgumentsOfItsMoment) {
  cl_kernel code = kernel("kernel void k(global int* out, int i) { out[i] = i; }");
  cl_mem out = buffer({-1, -1});
  cl_event gate = user_event();
  ASSERT_OK(set(code, 0, out));
  for (const cl_int i : {0, 1}) {
    ASSERT_OK(set(code, 1, i));
    ASSERT_OK(clEnqueueTask(queue, code, 1, &gate, nullptr));
  }
  ASSERT_OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read(out), (Ints{0, 1}));
}

TEST_F(Kernels, RangesAreChecked) {
  const char* text = "kernel void k(global int* n, local int* tile) { atomic_inc(n); }";
  cl_kernel old = kernel(text), recent = kernel(text, "-cl-std=CL3.0");
  cl_mem count = buffer({0});
  for (cl_kernel code : {old, recent})
    ASSERT_OK(set(code, 0, count) | clSetKernelArg(code, 1, 4, nullptr));
  EXPECT_REFUSED(launch(old, 10, 4), CL_INVALID_WORK_GROUP_SIZE, "(10) is no multiple");
  EXPECT_REFUSED(launch(old, 8192, 8192), CL_INVALID_WORK_GROUP_SIZE, "from 1 to 1024");
  ASSERT_OK(launch(recent, 10, 4));
  ASSERT_OK(launch(old, 0));
  ASSERT_OK(launch(old, 1031)); // A prime, with the local size left to the device.
  EXPECT_EQ(read(count), Ints{1041});
  ASSERT_OK(clSetKernelArg(old, 1, SIZE_MAX, nullptr));
  EXPECT_REFUSED(launch(old, 1), CL_OUT_OF_RESOURCES, "CL_DEVICE_LOCAL_MEM_SIZE");
  EXPECT_REFUSED(
      launch(kernel("__attribute__((reqd_work_group_size(2, 1, 1))) kernel void k() {}"), 4, 4),
      CL_INVALID_WORK_GROUP_SIZE, "`reqd_work_group_size` of 2 x 1 x 1");
}

TEST_F(Kernels, SamplersReachTheKernel) {
  cl_kernel code = kernel("kernel void k(read_only image2d_t in, sampler_t s, global int* out) {"
                          "  *out = read_imagei(in, s, (float2)(1.1f, 0.5f)).x; }");
  const cl_image_format format = {CL_R, CL_SIGNED_INT32};
  Ints pixels = {10, 20};
  cl_mem out = buffer({-1});
  ASSERT_OK(set(code, 2, out));
  ASSERT_OK(set(code, 0,
                keep(clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, 2, 1, 0, pixels.data(),
                                     nullptr))));
  for (const auto& [mode, expected] : {std::pair(CL_ADDRESS_CLAMP, 0),
                                       {CL_ADDRESS_CLAMP_TO_EDGE, 20},
                                       {CL_ADDRESS_REPEAT, 10},
                                       {CL_ADDRESS_MIRRORED_REPEAT, 20}}) {
    ASSERT_OK(set(code, 1,
                  keep(clCreateSampler(context, CL_TRUE, mode, CL_FILTER_NEAREST, nullptr),
                       clReleaseSampler)));
    ASSERT_OK(launch(code, 1));
    EXPECT_EQ(read(out), Ints{expected}) << mode;
  }
}

TEST_F(Kernels, TheCallersRoundingModeStaysOutside) {
  cl_kernel code = kernel("kernel void k(global int* x) { *x = as_float(*x) + 1e-20f > 1.0f; }");
  cl_mem one = buffer({0x3f800000});
  ASSERT_OK(set(code, 0, one));
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(launch(code, 1), CL_SUCCESS);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(read(one), Ints{0});
}

TEST_F(Kernels, ProgramScopeVariablesAndCxxWork) {
  for (const char* language : {"-cl-std=CL3.0", "-cl-std=CLC++"}) {
    cl_kernel code = kernel(
        "global int calls = 5; kernel void k(global int* out) { *out = ++calls; }", language);
    cl_mem out = buffer({0});
    ASSERT_OK(set(code, 0, out));
    ASSERT_OK(launch(code, 1) | launch(code, 1));
    EXPECT_EQ(read(out), Ints{7});
  }
}

TEST_F(Kernels, ALaunchThatFailsIsReportedEvenIfItHadToWait) {
  cl_kernel code =
      kernel("kernel void k(global int* x) { volatile int huge[200 << 20]; huge[*x] = 1;"
             "  barrier(CLK_LOCAL_MEM_FENCE); *x = huge[*x]; }");
  cl_mem out = buffer({0});
  cl_event gate = user_event();
  const size_t items = 1024;
  ASSERT_OK(set(code, 0, out));
  ASSERT_OK(clEnqueueNDRangeKernel(queue, code, 1, nullptr, &items, &items, 1, &gate, nullptr));

  // Room for all but the 800 GiB of stacks. A sanitizer has reserved terabytes already.
  rlimit usual = {};
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  ::getrlimit(RLIMIT_AS, &usual);
  const rlimit tight = {pages * ::sysconf(_SC_PAGESIZE) + (rlim_t{16} << 30), usual.rlim_max};
  ASSERT_EQ(::setrlimit(RLIMIT_AS, &tight), 0);
  EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_SUCCESS);
  EXPECT_REFUSED(clFinish(queue), CL_OUT_OF_RESOURCES, "an earlier command");
  EXPECT_REFUSED(launch(code, items, items), CL_OUT_OF_RESOURCES, "cannot reserve");
  EXPECT_EQ(clFinish(queue), CL_SUCCESS);
  ::setrlimit(RLIMIT_AS, &usual);
}

TEST_F(Kernels, SubGroupQueriesAgreeWithTheKernel) {
  cl_kernel code =
      kernel("kernel void k(global int* out) { *out = get_num_sub_groups(); }", "-cl-std=CL3.0");
  cl_mem out = buffer({0});
  const size_t local = 70;
  ASSERT_OK(set(code, 0, out));
  ASSERT_OK(launch(code, local, local));
  EXPECT_EQ(read(out), Ints{3});
  EXPECT_EQ(info<size_t>(clGetKernelSubGroupInfo, code, device,
                         CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof local, &local),
            3U);
}

TEST_F(Programs, AFailedBuildSaysWhy) {
  cl_program program = source("kernel void k() { oops; }");
  EXPECT_REFUSED(clBuildProgram(program, 0, nullptr, "-no-such", nullptr, nullptr),
                 CL_INVALID_BUILD_OPTIONS, "-no-such");
  EXPECT_REFUSED(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr),
                 CL_BUILD_PROGRAM_FAILURE, "oops");
  EXPECT_NOT_MADE(clCreateKernel(program, "k", &status), CL_INVALID_PROGRAM_EXECUTABLE,
                  "its build failed");
  ASSERT_OK(clBuildProgram(program, 0, nullptr, "-Doops= -cl-std=CL2.0", nullptr, nullptr));
  EXPECT_NOT_MADE(clCreateKernel(program, "K", &status), CL_INVALID_KERNEL_NAME, "are: k");
  keep(clCreateKernel(program, "k", nullptr));
  EXPECT_REFUSED(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr),
                 CL_INVALID_OPERATION, "kernels are released");
}

TEST_F(Programs, KernelOnAVariableIsAnErrorAndNoCrash) {
  for (const char* text :
       {"kernel void k {}", "kernel constant int x = 0;", "void f(kernel int x);"})
    EXPECT_REFUSED(clBuildProgram(source(text), 0, nullptr, nullptr, nullptr, nullptr),
                   CL_BUILD_PROGRAM_FAILURE, "error");
}

TEST_F(Programs, CompileLinkAndBinaryGiveAKernelThatRuns) {
  const char* name = "six.h";
  cl_program header = source("int six(void);");
  const std::array parts = {
      source("#include \"six.h\"\nkernel void k(global int* out) { *out = six(); }"),
      source("int six(void) { return 6; }")};
  for (cl_program part : parts)
    ASSERT_OK(clCompileProgram(part, 0, nullptr, nullptr, 1, &header, &name, nullptr, nullptr));
  const auto link = [&](cl_uint count) {
    return keep(clLinkProgram(context, 0, nullptr, nullptr, count, parts.data(), nullptr, nullptr,
                              &status));
  };
  link(1);
  EXPECT_REFUSED(status, CL_LINK_PROGRAM_FAILURE, "six");
  cl_program linked = link(2);

  size_t size = info<size_t>(clGetProgramInfo, linked, CL_PROGRAM_BINARY_SIZES);
  std::vector<unsigned char> binary(size);
  const unsigned char* bytes = binary.data();
  ASSERT_OK(clGetProgramInfo(linked, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr));
  cl_program loaded =
      keep(clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, nullptr));
  ASSERT_OK(clBuildProgram(loaded, 0, nullptr, nullptr, nullptr, nullptr));
  cl_kernel code = keep(clCreateKernel(loaded, "k", nullptr));
  cl_mem out = buffer({0});
  ASSERT_OK(set(code, 0, out));
  ASSERT_OK(launch(code, 1));
  EXPECT_EQ(read(out), Ints{6});

  --size;
  EXPECT_NOT_MADE(clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, &status),
                  CL_INVALID_BINARY, "damaged");
}

} // namespace
} // namespace clforge::test
