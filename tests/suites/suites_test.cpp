#include "base/text.hpp"
#include "suites/project.hpp"

#include <set>

namespace clforge::test {
namespace {

using testing::Contains;
using testing::Gt;
using testing::SizeIs;
using testing::StartsWith;

TEST(Suites, AnUnknownNameGetsASuggestion) {
  const RunResult result = Sandbox().clforge({"test", "--suite", "header"});
  EXPECT_THAT(result, Exits(2));
  EXPECT_THAT(result.errors, HasSubstr("did you mean `headers`?"));
}

TEST(Suites, RunBesidePathsOnlyIfThoseAreGiven) {
  const Sandbox box;
  box.write("own.c", "/*!\n[config]\nkind: header\n!*/\n");
  const auto listing = [&](std::vector<std::string> more) {
    more.insert(more.begin(), {"test", "--list", "--suite", "link", "--suite", "runtime"});
    return box.clforge(more).output;
  };
  EXPECT_THAT(listing({}),
              AllOf(HasSubstr("\nruntime/buffers.c::sub-buffer\n"),
                    HasSubstr("\nlink/opencl-1.2::clCreateImage\n"), Not(HasSubstr("own.c"))));
  EXPECT_THAT(listing({"own.c"}), StartsWith("own.c\nlink/"));
}

TEST(HeadersSuite, PassesKhronosHeadersAndSkipsForAbsentSdks) {
  const Report report = Project().test({"--suite", "headers", "--filter", ".h::", "--filter",
                                        ".c::", "--filter", "opencl.hpp::c++ 3.0"});
  EXPECT_THAT(report, Exits(0));
  EXPECT_THAT(report.with("pass"), SizeIs(Gt(200)));
  EXPECT_EQ(report.of("headers/CL/opencl.hpp::c++ 3.0"), "pass: ");
  EXPECT_THAT(report.of("headers/CL/cl_d3d11.h::c 1.2"), StartsWith("skip: it needs Direct3D 11"));
}

TEST(HeadersSuite, AWrongTypeSizeFails) {
  Project project;
  project.copy_headers("vendor");
  project.edit("vendor/CL/cl.h", "cl_uint             cl_bool;", "cl_uchar cl_bool;");
  project.add_environment("vendor", "headers = 'vendor'\napi = '1.2'");
  const Report report =
      project.test({"--suite", "headers", "--env", "vendor", "--filter", "types.c"});
  EXPECT_THAT(report, Exits(1));
  for (const std::string dialect : {"c 1.0", "c++ 1.2"})
    EXPECT_THAT(report.of("headers/types.c::" + dialect),
                AllOf(StartsWith("fail"), HasSubstr("the size of cl_bool must be 4")));
  EXPECT_EQ(report.of("headers/types.c::c 2.0"), "skip: the environment is for OpenCL 1.2");
}

TEST(HeadersSuite, FindsWrongConstantsAndHeadersThatAreAbsentOrNeedAnother) {
  Project project;
  project.copy_headers("vendor");
  project.edit("vendor/CL/cl.h", "0x11F0", "0x11EF");
  project.write("vendor/CL/cl_vendor.h", "cl_int clVendorCall(void);\n");
  fs::remove(project.folder() / "vendor/CL/opencl.h");
  project.add_environment("vendor", "headers = 'vendor'");
  const Report report =
      project.test({"--suite", "headers", "--env", "vendor", "--filter", "c 3.0"});
  EXPECT_THAT(report.with("fail"),
              ElementsAre("headers/CL/cl_vendor.h::c 3.0", "headers/CL/opencl.h::c 3.0",
                          "headers/object_constants.c::c 3.0"));
  EXPECT_THAT(report.of("headers/object_constants.c::c 3.0"),
              HasSubstr("CL_COMMAND_NDRANGE_KERNEL must be 0x11F0"));
}

TEST(HeadersSuite, AKnownFaultExcusesNoOtherError) {
  Project project;
  project.copy_headers("vendor");
  project.add_environment("vendor", "headers = 'vendor'");
  project.write("vendor/CL/opencl.hpp",
                "#pragma once\nauto entry = clGetExtensionFunctionAddressForPlatform;\n");
  project.write("vendor/CL/cl2.hpp", "#include <CL/opencl.hpp>\n#error\n");
  const Report report = project.test({"--suite", "headers", "--env", "vendor", "--filter", ".hpp"});
  EXPECT_THAT(report.with("xfail"),
              ElementsAre("headers/CL/opencl.hpp::c++ 1.0", "headers/CL/opencl.hpp::c++ 1.1"));
}

TEST(LinkSuite, PassesTheSystemsLoader) {
  const Report report = Project().test({"--suite", "link"});
  EXPECT_THAT(report, Exits(0));
  EXPECT_THAT(report.with("pass"), SizeIs(113));
  EXPECT_THAT(report.with("skip"), ElementsAre("link/opencl-1.0::clSetCommandQueueProperty"));
}

TEST(LinkSuite, NamesEachEntryPointThatALibraryLacks) {
  Project project;
  const fs::path loader = package_files("ocl-icd-libopencl1", "/libOpenCL.so.1").front();
  std::string source;
  for (const std::string& symbol :
       words(project.run({"nm", "-Dj", "--defined-only", loader}).output))
    if (const std::string name = symbol.substr(0, symbol.find('@'));
        name.starts_with("cl") && name != "clCreateImage" && name != "clCloneKernel")
      source += "void " + name + "(void) {}\n";
  project.build_library("libvendor.so", project.write("vendor.c", source));
  project.add_environment("new", "library = 'libvendor.so'");
  project.add_environment("old", "library = 'libvendor.so'\napi = '1.1'");

  const Report report = project.test({"--suite", "link", "--env", "new"});
  EXPECT_THAT(report, Exits(1));
  const std::vector<std::string> missing = {"link/opencl-1.2::clCreateImage",
                                            "link/opencl-2.1::clCloneKernel"};
  EXPECT_EQ(report.with("fail"), missing);
  EXPECT_EQ(report.of(missing[0]), "fail: the library lacks `clCreateImage`");
  const Report again = project.test({"--rerun-failed", "--env", "new"});
  EXPECT_EQ(again.with("fail"), missing);
  EXPECT_THAT(again.results, SizeIs(2));
  EXPECT_THAT(project.test({"--suite", "link", "--env", "old"}), Exits(0));
}

TEST(LinkSuite, BlamesNoEntryPointForAFileThatIsNoLibrary) {
  Project project;
  project.write("libvendor.so", "no library");
  project.add_environment("vendor", "library = 'libvendor.so'");
  const Report report = project.test({"--suite", "link", "--env", "vendor", "--filter", "clFlush"});
  EXPECT_THAT(report.of("link/opencl-1.0::clFlush"), StartsWith("fail: not even a program"));
}

TEST(RuntimeSuite, EachCheckIsRunByATest) {
  const std::string listing = Sandbox().clforge({"test", "--suite", "runtime", "--list"}).output;
  int checks = 0;
  for (const fs::path& file : fs::directory_iterator(source_folder() / "suites/runtime")) {
    const std::string text = read_file(file);
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with("CHECK("))
        continue;
      const std::string name = replace_all(line.substr(6, line.find(')') - 6), "_", "-");
      EXPECT_THAT(listing, HasSubstr(file.filename().string() + "::" + name + "\n"));
      EXPECT_THAT(text, HasSubstr("args: " + name + "\n"));
      ++checks;
    }
  }
  EXPECT_GT(checks, 100);
}

// These also hold the list of known faults to the truth, since a listed test that passes fails.
TEST(RuntimeSuite, PoclHasOnlyItsKnownFaults) {
  const Report report = Project().test({"--suite", "runtime"});
  EXPECT_THAT(report, Exits(0));
  EXPECT_THAT(report.with("pass"), SizeIs(Gt(200)));
  EXPECT_THAT(report.with("xfail"), Not(IsEmpty()));
  EXPECT_THAT(report.errors, HasSubstr("no Khronos certification"));
}

TEST(RuntimeSuite, OclgrindHasOnlyItsKnownFaults) {
  Project project;
  project.add_environment("oclgrind", "drivers = '" + oclgrind_library() + "'");
  const Report report = project.test({"--suite", "runtime", "--env", "oclgrind"});
  EXPECT_THAT(report, Exits(0));
  EXPECT_THAT(report.with("pass"), SizeIs(Gt(150)));
}

TEST(RuntimeSuite, ADriverThatReturnsWrongResultsFails) {
  Project project;
  project.inject_fault("wrong-results");
  const Report report = project.test({"--suite", "runtime", "--filter", "buffers.c::read-write",
                                      "--filter", "buffers.c::info", "--filter", "math.cl::sqrt"});
  EXPECT_THAT(report, Exits(1));
  EXPECT_THAT(report.with("fail"),
              ElementsAre("runtime/buffers.c::read-write", "runtime/math.cl::sqrt"));
  EXPECT_THAT(report.with("pass"), ElementsAre("runtime/buffers.c::info"));
}

TEST(PiglitSuite, ListsTheWholeProfile) {
  const RunResult listing = Sandbox().clforge({"test", "--suite", "piglit", "--list"});
  std::set<std::string_view> tests;
  for (const std::string_view line : split(trim(listing.output), '\n'))
    tests.insert(line.substr(0, line.find("::")));
  const std::string profile =
      run({{"gzip", "-dc", package_files("piglit", "/tests/cl.xml.gz").front()}}).output;
  EXPECT_THAT(profile, HasSubstr("count=\"" + std::to_string(tests.size()) + "\""));
}

TEST(PiglitSuite, RunsApiCustomAndProgramTests) {
  const Report report =
      Project().test({"--suite", "piglit", "--filter", "api/clcreatebuffer", "--filter",
                      "custom/run simple", "--filter", "execute/get-global-id"});
  EXPECT_THAT(report, Exits(0));
  EXPECT_THAT(report.with("pass"), AllOf(Contains("piglit/api/clcreatebuffer"),
                                         Contains("piglit/custom/run simple kernel"),
                                         Contains(StartsWith("piglit/program/execute/"))));
}

TEST(PiglitSuite, FailsADriverThatReturnsWrongResults) {
  Project project;
  project.inject_fault("wrong-results");
  const Report report = project.test({"--suite", "piglit", "--filter", "custom/run simple"});
  EXPECT_EQ(report.of("piglit/custom/run simple kernel"), "fail: piglit's result is `fail`");
}

} // namespace
} // namespace clforge::test
