#include "compiler/findings.hpp"
#include "program/bundle.hpp"

namespace clforge::test {
namespace {

class CMakeFunctions : public testing::TestWithParam<std::string> {
protected:
  RunResult configure(const std::string& commands) const {
    // Existing projects often ask for less than the functions themselves need.
    sandbox.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.5)\nproject(app C)\n"
                                    "include(${FUNCTIONS})\nenable_testing()\n"
                                    "add_executable(app main.c)\n" +
                                        commands);
    return sandbox.run(
        {"cmake", "-S.", "-Bout", "-G", GetParam(),
         "-DFUNCTIONS=" + (source_folder() / "cmake/clforge-functions.cmake").native(),
         "-DCLFORGE_COMMAND=" + (build_folder() / "bin/clforge").native()});
  }
  RunResult build() const { return sandbox.run({"cmake", "--build", "out"}); }
  std::string built(const char* name) const { return read_file(sandbox.folder() / "out" / name); }

  Sandbox sandbox;
};

TEST_P(CMakeFunctions, CheckEmbedAndCopyKernelsWhenAHeaderChanges) {
  sandbox.write("main.c", "#include <stdio.h>\n#include \"k.cl.h\"\n"
                          "int main(void) { return !fwrite(k_cl, k_cl_size, 1, stdout); }\n");
  sandbox.write("k.cl", "#include <value.h>\nkernel void k(global int* o) { *o = VALUE + N; }\n");
  sandbox.write("inc/value.h", "#define VALUE 111 // é\n");
  ASSERT_THAT(configure("clforge_add_kernels(app k.cl EMBED INCLUDE inc DEFINE \"N=1 + 1\")\n"
                        "clforge_add_kernels(app k.cl DESTINATION kernels INCLUDE inc DEFINE N)\n"
                        "clforge_add_kernels(app k.cl SPIRV INCLUDE inc OPTIONS -DN STD CL3.0)\n"),
              Exits(0));
  ASSERT_THAT(build(), Exits(0));
  EXPECT_THAT(sandbox.run({"out/app"}).output, AllOf(HasSubstr("111 // é"), HasSubstr("N 1 + 1")));
  EXPECT_TRUE(is_spirv(decode_bundle(built("k.clb"), "k.clb").spirv));
  EXPECT_THAT(build().output, Not(HasSubstr("Checking kernel")));

  sandbox.write("inc/value.h", "#define VALUE 222\n");
  ASSERT_THAT(build(), Exits(0));
  EXPECT_THAT(sandbox.run({"out/app"}).output, HasSubstr("VALUE 222"));
  EXPECT_THAT(built("kernels/k.cl"), HasSubstr("VALUE 222"));

  sandbox.write("inc/value.h", "#define VALUE typo\n");
  const RunResult broken = build();
  EXPECT_FALSE(broken.ok());
  EXPECT_THAT(broken.output + broken.errors, HasSubstr("undeclared identifier 'typo'"));
}

TEST_P(CMakeFunctions, NeverCopyOverASource) {
  sandbox.write("main.c", "int main(void) {}\n");
  const fs::path kernel = sandbox.write("k.cl", "kernel void k() {}\n");
  ASSERT_THAT(configure("clforge_add_kernels(app k.cl DESTINATION ..)\n"), Exits(0));
  EXPECT_FALSE(build().ok());
  EXPECT_EQ(read_file(kernel), "kernel void k() {}\n");
}

TEST_P(CMakeFunctions, RegisterEachTestFile) {
  const std::string config = "/*!\n[config]\nkind: compile\n";
  sandbox.write("main.c", "");
  sandbox.write("tests/helper.cl", "");
  sandbox.write("tests/good.cl", config + "!*/\n");
  sandbox.write("tests/more/bad.CL", config + "!*/\n}\n");
  sandbox.write("tests/skipped.cl", config + "require_device_extensions: cl_none\n!*/\n");
  sandbox.write("tests/other-build/CMakeCache.txt", "");
  sandbox.write("tests/other-build/copy.cl", config + "!*/\n");
  ASSERT_THAT(configure("clforge_add_tests(tests PREFIX cl:)\n"), Exits(0));
  EXPECT_THAT(sandbox.run({"ctest", "--test-dir", "out"}).output,
              AllOf(HasSubstr("1 tests failed out of 3"),
                    HasSubstr("cl:tests/more/bad.CL (Failed)"),
                    HasSubstr("cl:tests/skipped.cl (Skipped)")));
}

TEST_P(CMakeFunctions, CheckKernelsThatTheProjectShipsByItself) {
  sandbox.write("main.c", "");
  sandbox.write("inc/value.h", "#define VALUE 1\n");
  sandbox.write("cl/k.cl", "#include <value.h>\nkernel void k(global int* o) { *o = VALUE + N; }");
  EXPECT_THAT(configure("add_custom_target(own)\nclforge_add_kernels(own cl/k.cl)\n").errors,
              HasSubstr("clforge_add_checks"));
  ASSERT_THAT(configure("clforge_add_checks(with cl INCLUDE inc DEFINE N=2)\n"
                        "clforge_add_checks(without cl/*.cl INCLUDE inc)\n"),
              Exits(0));
  EXPECT_THAT(sandbox.run({"ctest", "--test-dir", "out", "--output-on-failure"}).output,
              AllOf(HasSubstr("1 tests failed out of 2"), HasSubstr("without (Failed)"),
                    HasSubstr("undeclared identifier 'N'")));
}

INSTANTIATE_TEST_SUITE_P(Generators, CMakeFunctions, testing::Values("Ninja", "Unix Makefiles"),
                         [](const auto& info) { return info.index == 0 ? "Ninja" : "Make"; });

} // namespace
} // namespace clforge::test
