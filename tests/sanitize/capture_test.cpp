#include "fixture.hpp"

namespace clforge::test {
namespace {

using Captures = Application;

TEST_F(Captures, TheChosenLaunchReplaysElsewhereWithoutTheApplicationsFiles) {
  const Words steps = {"text",    "#include \"good.cl\"\nconstant char t[] = TEXT;",
                       "options", R"(-I . -DTEXT=\"#\" -cl-mad-enable)",
                       "build",   "launch",
                       "launch",  "launch"};
  const RunResult result = sanitize(steps, {"--capture", "k:2"});
  EXPECT_THAT(result, Exits(0));
  EXPECT_THAT(result.errors, HasSubstr("captured: k-2/k.program_test"));
  EXPECT_THAT(read_file(folder() / "k-2/k.program_test"), HasSubstr("int 2  # round"));
  fs::remove(folder() / "good.cl");
  EXPECT_THAT(run_tests(*this, {"k-2", "--device", "pocl", "--device", "builtin"}).statuses(),
              ElementsAre("pass", "pass"));
  write("k-2/k.cl", replace_all(read_file(folder() / "k-2/k.cl"), "+=", "="));
  EXPECT_THAT(clforge({"test", "k-2", "--device", "builtin"}), Exits(1));
  EXPECT_THAT(sanitize(steps, {"--capture", "k:2"}).errors, HasSubstr("`k-2` exists already"));
}

TEST_F(Captures, AFaultReplays) {
  EXPECT_THAT(
      sanitize({"file", "bad.cl", "build", "launch"}, {"--capture", "k", "--capture-to", "a/b/"}),
      Exits(1));
  EXPECT_THAT(clforge({"sanitize", "a/b/k.program_test"}).errors, HasSubstr("a/b/k.cl:3:"));
}

TEST_F(Captures, EachKindOfArgumentIsKept) {
  write("all.cl", R"(/*!
[config]
global_size: 2 2
global_offset: 1 0
[test]
arg_in: 0 struct int[3] 1 2 3
arg_in: 1 float3 0.1 -2 1e-30
arg_in: 2 image uchar4 range 0 step 9 image_width 2 image_height 2 \
          image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_in: 3 sampler normalized_coords 0 addressing_mode clamp_to_edge filter_mode nearest
arg_in: 4 local float[4]
arg_in: 5 buffer int[1] NULL
arg_in: 6 buffer float3[4] range 1
!*/
typedef struct { int a, b, c; } Three;
kernel void k(Three t, float3 v, read_only image2d_t in, sampler_t s, local float* tile,
              global int* none, global float3* out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  tile[0] = t.c + (none == 0);
  out[at.y * 2 + at.x - 1] += sin(v) * read_imagef(in, s, at).xyz + tile[0];
})");
  EXPECT_THAT(clforge({"sanitize", "--capture", "k", "all.cl"}), Exits(0));
  EXPECT_THAT(read_file(folder() / "k-1/k.program_test"), HasSubstr("arg_out: 6 buffer float3[4]"));
  EXPECT_THAT(run_tests(*this, {"k-1/k.program_test", "--device", "pocl"}).statuses(),
              ElementsAre("pass"));
}

TEST_F(Captures, WhatCannotBeCapturedSaysWhyAndLeavesNothing) {
  const auto cause = [&](const Words& steps, const char* choice) {
    const RunResult result = sanitize(steps, {"--capture", choice, "--capture-to", "to/test"});
    EXPECT_THAT(result, Exits(2));
    return result.errors;
  };
  const Words steps = {"file", "good.cl", "cached", "k.bin", "launch"};
  EXPECT_THAT(cause(steps, "k:2"), HasSubstr("launched 1 time"));
  EXPECT_THAT(cause(steps, "kk"), HasSubstr("did you mean `k`?"));
  EXPECT_THAT(cause(steps, "k:0"), HasSubstr("names no launch"));
  EXPECT_THAT(cause(steps, "k"), HasSubstr("came from a binary"));
  EXPECT_TRUE(fs::is_empty(folder() / "to"));
}

} // namespace
} // namespace clforge::test
