#include "base/text.hpp"
#include "compiler/findings.hpp"
#include "program/bundle.hpp"

namespace clforge::test {
namespace {

fs::path kernel(const char* name) {
  return source_folder() / "tests/compiler/kernels" / name;
}

// Runs the tests of kernels/launch.cl on PoCL, with the program taken from a file.
RunResult run_launch_tests(const Sandbox& sandbox, const std::string& key_and_file) {
  const std::string text = read_text_file(kernel("launch.cl"));
  const std::size_t tests = text.find("[test]");
  sandbox.write("t.program_test",
                "[config]\n" + key_and_file + "\n" + text.substr(tests, text.find("!*/") - tests));
  return sandbox.clforge({"test", "t.program_test", "--device", "pocl", "--filter", "barrier"});
}

std::string spirv_text(const Sandbox& sandbox, const std::string& source) {
  sandbox.write("k.cl", source);
  EXPECT_THAT(sandbox.clforge({"compile", "k.cl", "--emit", "spirv", "-o", "k.spv"}), Exits(0));
  EXPECT_THAT(sandbox.run({"spirv-val", "--target-env", "opencl1.2", "k.spv"}), Exits(0));
  return sandbox.run({"spirv-dis", "k.spv"}).output;
}

TEST(Spirv, IsValidForOpenCL) {
  const Sandbox sandbox;
  EXPECT_THAT(spirv_text(sandbox, read_text_file(kernel("launch.cl"))),
              AllOf(HasSubstr("OpEntryPoint Kernel %mirror"), Not(HasSubstr("\"opposite\" Import")),
                    Not(HasSubstr("DontInline"))));
  EXPECT_THAT(spirv_text(sandbox, read_text_file(kernel("conversions.cl"))),
              Not(HasSubstr("OpSatConvert")));
}

TEST(Spirv, HasNoneOfTheBackEndsKnownFaults) {
  const std::string text = spirv_text(Sandbox(), R"(
    kernel void k(global int* o, global float4* f, char c, read_only image2d_t image) {
      local float tile[8];
      volatile long16 wide = 0;
      o[0] = convert_int(c) + any(isnan(f[0])) + atomic_min(o, 1);
      f[2].xyz = vloada_half3(o[3], (global half*)o);
      o[1] = get_image_channel_data_type(image);
      f[1] = ldexp(vload4(0, tile), o[2]) + (c ? (float4)1 : (float4)2);
    })");
  EXPECT_THAT(text, AllOf(HasSubstr("%wide Alignment 128\n"), HasSubstr("OpAtomicSMin"),
                          HasSubstr("OpShiftLeftLogical"), HasSubstr("OpSConvert %uint"),
                          HasSubstr("%uint_4304")));
}

TEST(Ptx, NeedsNoLibrary) {
  const RunResult result =
      Sandbox().clforge({"compile", kernel("launch.cl"), "--emit", "ptx", "-o", "-"});
  ASSERT_THAT(result, Exits(0));
  EXPECT_THAT(result.output, AllOf(HasSubstr(".entry math("), HasSubstr("%envreg3"),
                                   HasSubstr("lg2.approx"), Not(HasSubstr(".extern"))));
}

TEST(Ptx, TakesImagesAndSamplersByName) {
  const Sandbox sandbox;
  for (const char* option : {"-w", "-cl-opt-disable"})
    EXPECT_THAT(
        sandbox.clforge({"compile", kernel("images.cl"), option, "--emit", "ptx", "-o", "-"})
            .output,
        AllOf(HasSubstr(".param .texref volume_param_1,"),
              HasSubstr(".param .surfref paint_param_0\n"),
              HasSubstr("[sample_param_0, __clforge_sampler_20, {"),
              HasSubstr(".samplerref __clforge_sampler_20 = { addr_mode_0 = clamp_to_border")));
}

TEST(Ptx, ReturnsAUnionWhole) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "typedef union { struct { char c; int i; } s; char a[8]; } padded;\n"
                        "padded f(void) { padded u; u.a[2] = 77; return u; }\n"
                        "kernel void k(global int* out) { *out = f().a[2]; }");
  EXPECT_THAT(sandbox.clforge({"compile", "k.cl", "--emit", "ptx", "-o", "-"}).output,
              HasSubstr(", 77;"));
}

TEST(Ptx, IsNotWrittenWithAnUnresolvedFunction) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "kernel void k(global int* o, image1d_t i) { *o = get_image_width(i); }");
  sandbox.write("k.ptx", "earlier");
  const RunResult result = sandbox.clforge({"compile", "k.cl", "--emit", "ptx", "-o", "k.ptx"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.errors, HasSubstr("would refer to `get_image_width("));
  EXPECT_EQ(read_file(sandbox.folder() / "k.ptx"), "earlier");
}

TEST(Compile, LeavesOtherSourceFilesAlone) {
  const Sandbox sandbox;
  sandbox.write("a.cl", "// precious");
  sandbox.write("b.cl", "kernel void k() {}");
  EXPECT_THAT(sandbox.clforge({"compile", "--emit", "spirv", "-o", "a.cl", "b.cl"}), Exits(2));
  EXPECT_THAT(
      sandbox.clforge({"compile", "b.cl", "--emit", "llvm", "-o", "b.ll", "--depfile", "a.cl"}),
      Exits(2));
  EXPECT_EQ(read_file(sandbox.folder() / "a.cl"), "// precious");
}

TEST(Compile, WritesLlvmIrAsTextOrBitcode) {
  const Sandbox sandbox;
  for (const char* name : {"k.ll", "k.bc"})
    ASSERT_THAT(sandbox.clforge({"compile", kernel("launch.cl"), "--emit", "llvm", "-o", name}),
                Exits(0));
  EXPECT_THAT(read_file(sandbox.folder() / "k.ll"), HasSubstr("spir_kernel void @mirror("));
  EXPECT_TRUE(read_file(sandbox.folder() / "k.bc").starts_with("BC\xC0\xDE"));
}

TEST(Compile, MakesABinaryAndABundleThatTheDriverRuns) {
  const Sandbox sandbox;
  sandbox.write("k.cl", replace_all(read_text_file(kernel("launch.cl")), "inline ", "static "));
  for (const std::string form : {"binary", "bundle"}) {
    ASSERT_THAT(
        sandbox.clforge({"compile", "k.cl", "--emit", form, "--device", "pocl", "-o", form}),
        Exits(0));
    EXPECT_THAT(run_launch_tests(sandbox, "program_binary_file: " + form), Exits(0));
  }
  const Bundle bundle = decode_bundle(read_file(sandbox.folder() / "bundle"), "bundle");
  EXPECT_TRUE(is_spirv(bundle.spirv));
  EXPECT_THAT(bundle.source, HasSubstr("kernel void mirror"));
  ASSERT_EQ(bundle.binaries.size(), 1U);
  EXPECT_EQ(bundle.binaries[0].built_for.platform, "Portable Computing Language");
}

TEST(Compile, InlinesIncludesAndListsThemInTheDepfile) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "#include <a $b.h>\n");
  const fs::path header = sandbox.write("inc/a $b.h", "#if N == 2\n#warning two\n#endif\n");
  ASSERT_THAT(sandbox.clforge({"compile", "k.cl", "-Iinc", "-DN=1", "-DN=2", "--emit", "source",
                               "-o", "all.cl", "--depfile", "all.d"}),
              Exits(0));
  EXPECT_THAT(read_file(sandbox.folder() / "all.d"),
              AllOf(testing::StartsWith("all.cl:"), HasSubstr("/inc/a\\ $$b.h")));
  fs::remove(header);
  EXPECT_THAT(summary(check(sandbox, {"all.cl"})), ElementsAre("2 #warnings"));
  EXPECT_THAT(check(sandbox, {"all.cl", "-DN=3"}), IsEmpty());
}

// The check alone sees this error, while LLVM is at work beside it.
TEST(Compile, WritesNothingForAnErrorOfTheCheck) {
  const Sandbox sandbox;
  sandbox.write("k.cl", "int f(void);\nkernel void k(global int* out) { *out = f(); }\n");
  const RunResult result = sandbox.clforge({"compile", "k.cl", "--emit", "llvm", "-o", "k.ll"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.errors, HasSubstr("the program does not define it"));
  EXPECT_FALSE(fs::exists(sandbox.folder() / "k.ll"));
}

TEST(Compile, WritesNothingForAnErrorOrOverASource) {
  const Sandbox sandbox;
  sandbox.write("bad.cl", "void f(void);\nkernel void k() { f(); }");
  EXPECT_THAT(sandbox.clforge({"compile", "bad.cl", "--emit", "spirv", "-o", "out"}), Exits(1));
  EXPECT_FALSE(fs::exists(sandbox.folder() / "out"));
  const fs::path file = sandbox.write("k.cl", "kernel void k() {}");
  EXPECT_THAT(sandbox.clforge({"compile", "k.cl", "--emit", "spirv", "-o", "./k.cl"}), Exits(2));
  EXPECT_EQ(read_file(file), "kernel void k() {}");
}

} // namespace
} // namespace clforge::test
