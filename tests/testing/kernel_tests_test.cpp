#include "harness/drivers.hpp"

namespace clforge::test {
namespace {

using testing::ContainsRegex;
using testing::Each;

TEST(KernelTests, EachKindOfWrongResultFailsWithItsOwnMessage) {
  const DriverSandbox box;
  box.write("a.cl", R"(/*!
[config]
global_size: 4
[test]
name: right
arg_in: x buffer float[4] 1 4 9 16
arg_out: y buffer float[4] 1 2 3 4
[test]
name: changed
arg_in: x buffer float[4] 1 4 9 16
arg_out: y buffer float[4] 1 2 3.5 4
[test]
name: unwritten
arg_in: x buffer float[8] repeat 0
arg_out: y buffer float[8] repeat 0
[test]
name: nan
arg_in: x buffer float[4] 1 -1 1 1
arg_out: y buffer float[4] repeat 1 tolerance 1000
[test]
name: too few
arg_out: y buffer float[4] repeat 1
[test]
name: too many
arg_in: 0 buffer float[4] repeat 1
arg_out: 1 buffer float[4] repeat 1
arg_in: 2 int 0
[test]
name: misnamed
arg_in: xs buffer float[4] repeat 1
[test]
name: not a buffer
arg_in: x float 1
arg_out: y buffer float[4] repeat 1
[test]
name: overrun
arg_in: x buffer float[4] repeat 1
arg_out: y buffer float[3] repeat 1
[test]
name: uneven
local_size: 3
arg_in: x buffer float[4] repeat 1
arg_out: y buffer float[4] repeat 1
[test]
name: mistyped
arg_in: x buffer int[4] repeat 4
arg_out: y buffer float[4] repeat 2
!*/
kernel void root(global const float* x, global float* y) {
  y[get_global_id(0)] = sqrt(x[get_global_id(0)]);
})");
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(1));
  EXPECT_EQ(run["right"].status, "pass");
  for (const auto& [name, message] : std::map<std::string, std::string>{
           {"changed", "a.cl:11: argument 1 (`y`): 1 of 4 values differs\n"
                       "  index  expected  actual  distance\n"
                       "  [2]    3.5       3       0.5 (2097152 ulp)"},
           {"unwritten", "4 of 8 values differ; 4 were never written"},
           {"nan", "one is NaN"},
           {"too few", "takes 2 arguments, but the test gives 1\n  hint: add `arg_in` or `arg_out` "
                       "for argument 0 (`x`)"},
           {"too many", "a.cl:27: the test gives argument 2, but kernel `root` takes 2 arguments"},
           {"misnamed", "did you mean `x`?"},
           {"not a buffer", "argument 0 (`x`) is a `float*`"},
           {"overrun", "wrote past the end of argument 1 (`y`), at index 3 of 3"},
           {"uneven", "the global size 4 is no multiple of the local size 3"},
           {"mistyped", "is `float*` in the kernel, and the test gives `int`"}}) {
    EXPECT_EQ(run[name].status, "fail") << name;
    EXPECT_THAT(run[name].message, HasSubstr(message));
  }
}

TEST(KernelTests, EveryFormOfArgumentArrives) {
  const DriverSandbox box;
  box.register_driver("oclgrind", oclgrind_library());
  box.write("a.cl", R"(/*!
[config]
[test]
kernel_name: memory
global_size: 64
global_offset: 100
arg_out: 0 buffer long[2] 2016 100
arg_in: 1 buffer int[64] NULL
arg_in: 2 local int[64]
arg_in: 3 buffer int[1] NULL
arg_in: 4 buffer int[64] range 0
[test]
kernel_name: volume
arg_in: 0 image float4 range 0 image_type 3d image_width 2 image_height 2 image_depth 2 \
        image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords true addressing_mode repeat filter_mode nearest
arg_in: 2 float3 1.75 0.25 0.75
arg_out: 3 buffer float4[1] 20 21 22 23
[test]
kernel_name: last
arg_in: 0 buffer uint3[700001] range 0
arg_out: 0 buffer uint3[700001] range 0
arg_out: 1 buffer uint3[1] 2100000 2100001 2100002
!*/
kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void memory(global long* out, local int* a, local int* b, global int* null, constant int* in) {
  size_t i = get_local_id(0);
  a[i] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  b[i] = a[63 - i];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i != 0 || null) return;
  out[0] = 0;
  for (int j = 0; j < 64; ++j) out[0] += b[j];
  out[1] = get_global_id(0);
}
kernel void volume(read_only image3d_t image, sampler_t sampler, float3 at, global float4* out) {
  *out = read_imagef(image, sampler, (float4)(at, 0));
}
kernel void last(global uint3* all, global uint3* out) { *out = all[700000]; })");
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(0));
  EXPECT_THAT(run.statuses(), AllOf(testing::SizeIs(6), Each("pass")));
}

TEST(KernelTests, BuildErrorsNameTheRealFileAndLine) {
  const DriverSandbox box;
  box.write("inc/hé llo.h", "\n\nint f() { return unknown; }\n");
  box.write("a.cl", "/*! [config]\nbuild_options: -I inc\n!*/\n#include <hé llo.h>\n");
  box.write("b.program_test", "[config]\n\n[program source]\n\nkernel void k() { oops; }\n");
  const TestRun run = run_tests(box);
  EXPECT_THAT(run["a.cl"].message, HasSubstr("inc/hé llo.h:3:"));
  EXPECT_THAT(run["b.program_test"].message, HasSubstr("b.program_test:5:"));
}

TEST(KernelTests, ExpectedFailuresMustHappenAndForTheRightReason) {
  const DriverSandbox box;
  const std::string must_fail = "/*! [config] expect_build_fail: true !*/\n";
  box.write("broken.cl", must_fail + "oops");
  box.write("fine.cl", must_fail + "kernel void k() {}");
  box.write("no-header.cl", must_fail + "#include \"gone.h\"");
  box.write("other-error.cl", "/*! [config] expect_error: division !*/ oops");
  box.write("typo.cl",
            "/*! [config] expect_build_fail: true\nbuild_options: -cl-fast-relaxd-math !*/");
  box.write("values.cl", R"(/*! [config] expect_test_fail: true
[test]
name: differs
arg_out: 0 buffer int[1] 2
[test]
name: matches
arg_out: 0 buffer int[1] 1
!*/ kernel void k(global int* out) { *out = 1; })");
  EXPECT_THAT(run_tests(box).statuses(),
              ElementsAre("pass", "fail", "fail", "fail", "fail", "pass", "fail"));
}

TEST(KernelTests, AFaultThatOclgrindPrintsFailsTheTest) {
  const DriverSandbox box;
  box.register_driver("pocl", oclgrind_library());
  box.write("a.cl", "/*! [config]\n[test]\narg_out: 0 buffer int[1] 1\n!*/ kernel void k(global "
                    "int* o) { o[0] = o[-1] = 1; }");
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(1));
  EXPECT_THAT(run["test 1"].output, HasSubstr("Invalid write"));
}

TEST(KernelTests, EachSkipHasItsReasonAndOnlySkipsIsNoSuccess) {
  const DriverSandbox box;
  const std::map<std::string, std::string> reasons = {
      {"clc_version_min: 20", "needs OpenCL C 2.0"},
      {"require_device_extensions: cl_khr_fp64 cl_none", "the device lacks cl_none"},
      {"require_platform_extensions: cl_none", "the platform lacks cl_none"},
      {"require_features: __opencl_c_pipes", "the device lacks __opencl_c_pipes"},
      {"device_regex: ^gfx[0-9]+", "device's name does not match"},
      {"platform_regex: Clover|AMD", "platform's name does not match"},
      {"[test]\nglobal_size: 1000000\nlocal_size: 1000000", "more than the device allows"}};
  unsigned count = 0;
  for (const auto& row : reasons)
    box.write(std::to_string(count++) + ".cl",
              "/*! [config]\n" + row.first + "\n!*/ kernel void k() {}");
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(2));
  EXPECT_THAT(run.statuses(), Each("skip"));
  count = 0;
  for (const auto& row : reasons)
    EXPECT_THAT(run.results.at(count++).message, HasSubstr(row.second));
}

TEST(KernelTests, TheLanguageVersionFollowsTheFileAndTheProject) {
  const DriverSandbox box;
  box.write("clforge.toml",
            "format = 1\n[kernels]\nstd = 'CL1.1'\ndefine = ['GREETING=\"a b\"']\n");
  const auto test = [](const std::string& config, int version) {
    return "/*! [config]\n" + config + "\n[test]\narg_out: 0 buffer int[2] 4 " +
           std::to_string(version) +
           "\n!*/ kernel void k(global int* out) { out[0] = sizeof GREETING; out[1] = "
           "__OPENCL_C_VERSION__; }";
  };
  box.write("a.cl", test("", 110));
  box.write("b.cl", test("clc_version_min: 3.0", 300));
  box.write("c.cl", test("build_options: -cl-std=CL1.2", 120));
  EXPECT_THAT(run_tests(box), Exits(0));
}

TEST(KernelTests, AMalformedFileGivesItsLineAndTheOthersRun) {
  const DriverSandbox box;
  box.write("a.cl", "/*!\n[config]\nglobal_size 4\n!*/");
  box.write("b.cl", "/*! [config]\n[test]\narg_in: 0 int\n[test]\n!*/ kernel void k() {}");
  box.write("c.cl", std::string("\xFF\xFE/\0*\0!\0[\0c\0o\0n\0f\0i\0g\0]\0", 24));
  box.write("no-test.cl", "/*! Doxygen, not a test. */");
  const TestRun run = run_tests(box);
  EXPECT_THAT(run, Exits(1));
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "fail", "fail", "pass"));
  EXPECT_THAT(run["a.cl"].message, HasSubstr("a.cl:3: "));
  EXPECT_THAT(run["b.cl::test 1"].message, HasSubstr("b.cl:3: "));
  EXPECT_THAT(run["c.cl"].message, HasSubstr("UTF-16"));
}

TEST(KernelTests, ACachedProgramNeverCarriesAVerdict) {
  const DriverSandbox box;
  box.write("value.h", "#define VALUE 65\n");
  box.write("expected.bin", "A");
  box.write("a.cl", "/*! [config]\n[test]\narg_out: out buffer char file expected.bin\n!*/\n"
                    "#include \"value.h\"\nkernel void k(global char* out) { *out = VALUE; }");
  for (int run = 0; run < 3; ++run)
    ASSERT_THAT(run_tests(box), Exits(0));
  ASSERT_THAT(box.clforge({"cache", "info"}).output, ContainsRegex("programs +2 "));
  box.write("expected.bin", "B");
  EXPECT_THAT(run_tests(box), Exits(1));
  box.write("value.h", "#define VALUE 66\n");
  EXPECT_THAT(run_tests(box), Exits(0));
  EXPECT_THAT(box.clforge({"cache", "clear"}), Exits(0));
  EXPECT_THAT(box.clforge({"cache", "info"}).output, HasSubstr("empty"));
}

} // namespace
} // namespace clforge::test
