// Run by scripts/test-library, which fetches what these variables name.

#include "base/text.hpp"
#include "harness/drivers.hpp"
#include "program/application.hpp"
#include "program/bundle.hpp"

namespace clforge::test {
namespace {

std::vector<fs::path> kernels_in(const char* variable) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(environment_variable(variable)))
    if (entry.path().extension() == ".cl")
      files.push_back(entry);
  std::sort(files.begin(), files.end());
  return files;
}

bool loads(const Application& application, const fs::path& file, const std::string& options) {
  try {
    return bool(Program::from_file(application, file, options));
  } catch (const BuildError&) {
    return false;
  }
}

bool builds_plainly(const Application& application, const fs::path& file,
                    const std::string& options) {
  const std::string text = read_file(file);
  const char* start = text.c_str();
  cl_program program = clCreateProgramWithSource(application.get(), 1, &start, nullptr, nullptr);
  const cl_int status = clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr);
  clReleaseProgram(program);
  return status == CL_SUCCESS;
}

TEST(Darktable, AllItsKernelFilesLoad) {
  const DriverSandbox box;
  box.enter();
  const Application application;
  const std::vector<fs::path> files = kernels_in("DARKTABLE_KERNELS");
  EXPECT_EQ(files.size(), 36U);
  for (const fs::path& file : files)
    EXPECT_NO_THROW(Program::from_file(application, file, "-w")) << file;
}

// Its includes are computed.
TEST(Hashcat, ASampleHasTheVerdictOfAPlainBuild) {
  const DriverSandbox box;
  box.enter();
  const Application application;
  const std::string options = "-w -I " + environment_variable("HASHCAT_KERNELS") + " " +
                              environment_variable("HASHCAT_OPTIONS");
  const std::vector<fs::path> files = kernels_in("HASHCAT_KERNELS");
  std::array<unsigned, 2> verdicts = {};
  for (std::size_t i = 0; i < files.size(); i += 100) {
    const bool expected = builds_plainly(application, files[i], options);
    EXPECT_EQ(loads(application, files[i], options), expected) << files[i];
    ++verdicts.at(expected);
  }
  std::printf("%u built and %u did not, both ways\n", verdicts[1], verdicts[0]);
  EXPECT_GT(verdicts[1], 5U);
}

TEST(Spirv, LoadsAloneAndFromABundleAndIsCached) {
  DriverSandbox box;
  box.register_driver("pocl", environment_variable("SPIRV_DRIVER"));
  box.enter();
  box.write("k.cl", kernel_that_stores("6"));
  ASSERT_THAT(box.clforge({"compile", "k.cl", "--emit", "spirv", "-o", "k.spv"}), Exits(0));
  const Application application;
  for (const Origin origin : {Origin::spirv, Origin::spirv, Origin::cache}) {
    const Program program = Program::from_file(application, box.folder() / "k.spv");
    EXPECT_EQ(program.origin(), origin);
    EXPECT_EQ(application.result_of(program), 6);
  }
  const Bundle bundle = {{}, {}, read_file(box.folder() / "k.spv"), kernel_that_stores("7")};
  EXPECT_EQ(application.result_of(Program::from_memory(application, encode_bundle(bundle))), 6);
}

} // namespace
} // namespace clforge::test
