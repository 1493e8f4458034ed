#include "suites/project.hpp"

namespace clforge::test {
namespace {

using testing::StartsWith;

std::string test_file(const std::string& kind, const std::string& rest) {
  return "/*!\n[config]\nkind: " + kind + "\n" + rest;
}

TEST(Environments, EachUsesAndShowsItsOwnFiles) {
  Project project;
  project.copy_headers("vendor");
  project.edit("vendor/CL/cl.h", "#define __OPENCL_CL_H", "#define __OPENCL_CL_H\n#define VENDOR");
  project.build_library("libvendor.so", project.write("vendor.c", "void clFinish(void) {}"));
  project.add_environment("vendor", "headers = 'vendor'\nlibrary = 'libvendor.so'\napi = '1.2'");
  project.write("marked.c", test_file("header", "!*/\n#include <CL/cl.h>\n"
                                                "#if !defined VENDOR || defined CL_VERSION_2_0\n"
                                                "#error\n#endif\n"));
  project.write("flush.c",
                test_file("link", "!*/\n#include <CL/cl.h>\nint main(void) { clFlush(0); }\n"));
  project.write("finish.c",
                test_file("link", "!*/\n#include <CL/cl.h>\nint main(void) { clFinish(0); }\n"));

  const Report report = project.test({"--env", "host", "--env", "vendor", "--env", "host"});
  EXPECT_EQ(report.results.size(), 6);
  EXPECT_THAT(report.of("marked.c", "host"), StartsWith("fail"));
  EXPECT_THAT(report.of("marked.c", "vendor"), StartsWith("pass"));
  EXPECT_THAT(report.of("flush.c", "host"), StartsWith("pass"));
  EXPECT_THAT(report.of("flush.c", "vendor"), StartsWith("fail"));
  EXPECT_THAT(report.of("finish.c", "vendor"), StartsWith("pass"));
  EXPECT_THAT(report.files_used("host"),
              AllOf(HasSubstr("/usr/include/CL/cl.h"), HasSubstr("libOpenCL.so")));
  EXPECT_THAT(report.files_used("vendor"),
              AllOf(HasSubstr("café/vendor/CL/cl.h"), HasSubstr("café/libvendor.so"),
                    Not(HasSubstr("/usr/"))));
}

TEST(Environments, TheSystemsHeaderDoesNotStandInForAMissingOne) {
  Project project;
  project.copy_headers("vendor");
  fs::remove(project.folder() / "vendor/CL/cl_gl.h");
  project.add_environment("vendor", "headers = 'vendor'");
  project.write("gl.c", test_file("header", "!*/\n#include <CL/cl_gl.h>\n"));
  project.write("indirect.c", test_file("header", "!*/\n#include <CL/opencl.h>\n"));
  // It fails only because of what the system's header declares.
  project.write("negative.c",
                test_file("header", "expect_build_fail: true\n!*/\n"
                                    "#include <CL/cl_gl.h>\nint clCreateFromGLBuffer;\n"));
  const Report report = project.test({"--env", "vendor"});
  for (const char* name : {"gl.c", "indirect.c", "negative.c"})
    EXPECT_THAT(report.of(name),
                AllOf(StartsWith("fail"), HasSubstr("CL/cl_gl.h: file not found")));
}

TEST(Environments, TheSystemsLibraryDoesNotSupplyAMissingSymbol) {
  Project project;
  project.build_library("libvendor.so", project.write("vendor.c", "void clFinish(void) {}"));
  project.add_environment("vendor", "library = 'libvendor.so'");
  project.write("flush.c",
                test_file("link", "[test] name: usual\nlink_options: -lOpenCL\n"
                                  "[test] name: by file\nlink_options: -l:libOpenCL.so.1\n"
                                  "!*/\n#include <CL/cl.h>\n"
                                  "int main(void) { clFlush(0); }\n"));
  const Report report = project.test({"--env", "vendor"});
  EXPECT_THAT(report.of("flush.c::usual"), AllOf(StartsWith("fail"), HasSubstr("clFlush")));
  EXPECT_THAT(report.of("flush.c::by file"),
              AllOf(StartsWith("fail"), HasSubstr("not the library of environment `vendor`")));
}

// Oclgrind's is a driver on its own, and the other is a loader under another soname.
TEST(Environments, AProgramRunsOnTheEnvironmentsLibrary) {
  Project project;
  const fs::path driver = package_files("oclgrind", "/liboclgrind-rt.so").front();
  project.add_environment("alone", "library = '" + driver.string() + "'\napi = '1.2'");
  fs::copy(package_files("ocl-icd-libopencl1", "/libOpenCL.so.1").front(),
           project.folder() / "libVendor.so.1");
  project.edit("libVendor.so.1", "libOpenCL.so.1", "libVendor.so.1");
  project.add_environment("renamed", "library = 'libVendor.so.1'");
  project.write("which.c", test_file("program", R"(!*/
#define _GNU_SOURCE
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  cl_uint count;
  Dl_info where;
  dladdr(dlsym(RTLD_NEXT, "clGetPlatformIDs"), &where);
  puts(realpath(where.dli_fname, NULL));
  return clGetPlatformIDs(0, NULL, &count);
}
)"));
  const Report report = project.test({"--env", "alone", "--env", "renamed"});
  EXPECT_THAT(report, Exits(0));
  ASSERT_EQ(report.results.size(), 2);
  EXPECT_THAT(report.results[0].output, HasSubstr("liboclgrind-rt"));
  EXPECT_THAT(report.results[1].output, HasSubstr("libVendor.so.1"));
  EXPECT_THAT(report.files_used("alone"), Not(HasSubstr("libOpenCL")));
}

TEST(Environments, DevicesShowsThoseOfTheEnvironment) {
  Project project;
  project.add_environment("checked", "drivers = '" + oclgrind_library() + "'");
  EXPECT_THAT(project.clforge({"devices", "--env", "checked"}).output,
              AllOf(HasSubstr("Oclgrind"), Not(HasSubstr("Portable"))));
  const RunResult unknown = project.clforge({"test", "--env", "cheked"});
  EXPECT_THAT(unknown, Exits(2));
  EXPECT_THAT(unknown.errors, HasSubstr("`checked`"));
}

} // namespace
} // namespace clforge::test
