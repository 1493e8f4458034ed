#include "base/text.hpp"
#include "harness/sandbox.hpp"
#include "target/builtin.hpp"
#include "target/devices.hpp"

namespace clforge::test {
namespace {

constexpr const char* twice = "clforge built-in device: 4096\nclforge built-in device: 4096\n";

class BuiltinDevice : public testing::Test, protected Sandbox {
protected:
  BuiltinDevice() {
    write("wide.cl", "/*!\n[config]\nkernel_name: k\nglobal_size: 128 0 0\nlocal_size: 128 0 0\n"
                     "[test]\narg_out: 0 buffer int[1] 5\n!*/\n"
                     "kernel void k(global int* out) { if (get_global_id(0) == 0) *out = 5; }\n");
  }

  // A folder of `.icd` files that takes the place of the machine's.
  void register_only(const std::vector<std::string>& libraries) {
    fs::create_directory(folder() / "vendors");
    for (std::size_t i = 0; i < libraries.size(); ++i)
      write("vendors/" + std::to_string(i) + ".icd", libraries[i] + "\n");
    variables["OCL_ICD_VENDORS"] = folder() / "vendors";
  }

  const std::string client = build_folder() / "test-bin/device_client";
  const std::string library = builtin_registration().named_library;
};

TEST_F(BuiltinDevice, IsListedButNotRegistered) {
  EXPECT_THAT(clforge({"devices"}).output, AllOf(HasSubstr("clforge built-in"), HasSubstr("pocl")));
  EXPECT_THAT(run({client, "gpu"}).errors, Not(HasSubstr("clforge")));
  register_only({});
  EXPECT_THAT(clforge({"devices"}), Exits(0));
  EXPECT_EQ(run({client}).output, "status -1001\n");
}

TEST_F(BuiltinDevice, OnlyItsOwnNamesSelectIt) {
  register_only({});
  for (const char* selector : {"builtin", "BuiltIn", "clforge"})
    EXPECT_THAT(clforge({"test", "--device", selector}), Exits(0)) << selector;
  for (const char* selector : {"cpu", "gpu", "in", "pocl"}) {
    const RunResult result = clforge({"test", "--device", selector});
    EXPECT_THAT(result, Exits(2));
    EXPECT_THAT(result.errors, HasSubstr("no device matches"));
  }
}

TEST_F(BuiltinDevice, StandsInOnlyWhereThereIsNoDriverAndNoGpu) {
  register_only({});
  const RunResult bare = clforge({"test"});
  EXPECT_THAT(bare, Exits(find_gpu() ? 2 : 0));
  EXPECT_THAT(bare.errors, HasSubstr(find_gpu() ? "has a GPU" : "uses its built-in device"));

  register_only({"libgone.so"});
  const RunResult broken = clforge({"test"});
  EXPECT_THAT(broken, Exits(2));
  EXPECT_THAT(broken.errors, HasSubstr("libgone.so"));
  EXPECT_THAT(clforge({"test", "--device", "builtin"}), Exits(0));
}

TEST_F(BuiltinDevice, AGpuIsFoundByItsNodeOrOnTheBus) {
  write("dev/dri/card0", "");
  write("sys/bus/pci/devices/0/class", "0x030000\n");
  write("sys/bus/pci/devices/0/vendor", "0x1a03\n"); // A server's management chip.
  write("sys/bus/pci/devices/1/class", "0x020000\n");
  write("sys/bus/pci/devices/1/vendor", "0x8086\n");
  EXPECT_EQ(find_gpu(folder()), std::nullopt);
  write("sys/bus/pci/devices/1/class", "0x030200\n");
  EXPECT_EQ(find_gpu(folder()), folder() / "sys/bus/pci/devices/1");
  const fs::path node = write("dev/dri/renderD128", "");
  EXPECT_EQ(find_gpu(folder()), node);
}

TEST_F(BuiltinDevice, NeedsNoLoaderButUsesAnEnvironmentsOwn) {
  EXPECT_EQ(select_devices({}, {"builtin"}).at(0).driver->loader_file(), fs::canonical(library));
  const fs::path loader = package_files("ocl-icd-libopencl1", "libOpenCL.so.1").front();
  const auto devices = select_devices({.library = loader, .drivers = {"builtin"}}, {});
  ASSERT_EQ(devices.size(), 1U);
  EXPECT_EQ(devices[0].driver->loader_file(), fs::canonical(loader));
  EXPECT_EQ(devices[0].profile().platform(), "clforge");
}

TEST_F(BuiltinDevice, ATestsOutputHasTheExplanation) {
  write("uneven.cl",
        replace_all(read_file(folder() / "wide.cl"), "local_size: 128", "local_size: 48"));
  const RunResult result = clforge({"test", "uneven.cl", "--device", "builtin"});
  EXPECT_THAT(result, Exits(1));
  EXPECT_THAT(result.output, HasSubstr("`global_work_size[0]` (128) is no multiple"));
}

TEST_F(BuiltinDevice, SanitizeGivesAProgramAndItsChildrenThisDeviceAlone) {
  EXPECT_EQ(clforge({"sanitize", "--", client, "gpu"}).output, twice);
  const RunResult child = clforge({"sanitize", "--", "sh", "-c", "\"$0\" cpu; exit 7", client});
  EXPECT_THAT(child, Exits(7));
  EXPECT_EQ(child.output, twice);
  EXPECT_EQ(child.errors,
            "summary: no findings; 1 kernel checked; the run ended with exit status 7\n");
  // As for a program that brings its own loader.
  EXPECT_EQ(clforge({"sanitize", "--", "env", "-u", "LD_LIBRARY_PATH", client, "gpu"}).output,
            twice);
  EXPECT_THAT(clforge({"sanitize", "--", "no-such-program"}), Exits(2));
}

TEST_F(BuiltinDevice, TakesOnAProfilesLimitsAndFeatures) {
  write("phone.json", R"({"info": {"CL_DEVICE_NAME": "Phone", "CL_DEVICE_VERSION": "OpenCL 1.2",
      "CL_DEVICE_OPENCL_C_VERSION": "OpenCL C 1.2", "CL_DEVICE_MAX_WORK_GROUP_SIZE": 64}})");
  EXPECT_THAT(clforge({"sanitize", "--profile", "phone.json", "--", client, "gpu", "64"}).output,
              HasSubstr("built-in device as Phone: 4096"));
  const RunResult wide =
      clforge({"sanitize", "--profile", "phone.json", "--", client, "gpu", "128"});
  EXPECT_THAT(wide, Exits(1));
  EXPECT_THAT(wide.errors, HasSubstr("error: clEnqueueNDRangeKernel failed with "
                                     "CL_INVALID_WORK_GROUP_SIZE (-54): `local_work_size` is 128"));

  write("double.cl", "/*!\n[config]\n!*/\nkernel void k(global double* x) {}\n");
  EXPECT_THAT(clforge({"test", "double.cl", "--device", "builtin"}), Exits(0));
  EXPECT_THAT(clforge({"test", "double.cl", "--profile", "phone.json"}), Exits(1));
  EXPECT_THAT(clforge({"test", "double.cl", "--profile", "desktop"}), Exits(0));
  EXPECT_THAT(clforge({"test", "--profile", "desktop", "--device", "pocl"}), Exits(2));
}

TEST_F(BuiltinDevice, AVariableSetsOneLimitAndABadOneIsNamed) {
  variables["CLFORGE_DEVICE_MAX_WORK_GROUP_SIZE"] = "32";
  EXPECT_THAT(clforge({"sanitize", "--", client, "gpu", "64"}).errors, HasSubstr("from 1 to 32"));
  variables["CLFORGE_DEVICE_MAX_WORK_GROUP_SIZE"] = "32K";
  const RunResult result = clforge({"test", "--device", "builtin"});
  EXPECT_THAT(result, Exits(2));
  EXPECT_THAT(result.errors, HasSubstr("CLFORGE_DEVICE_MAX_WORK_GROUP_SIZE is `32K`"));
}

TEST_F(BuiltinDevice, SharesAProcessWithPocl) {
  register_only({library, std::string(trim(read_file("/etc/OpenCL/vendors/pocl.icd")))});
  const RunResult result = run({client, "cpu", "16"});
  EXPECT_THAT(result, Exits(0));
  EXPECT_THAT(split(result.output, '\n'),
              testing::UnorderedElementsAre("clforge built-in device: 4096",
                                            testing::MatchesRegex("(pthread|cpu).*: 4096"), ""));
}

TEST_F(BuiltinDevice, PassesTheRuntimeSuite) {
  const RunResult result = clforge({"test", "--suite", "runtime", "--device", "builtin", "-q"});
  EXPECT_THAT(result, Exits(0));
}

// docs/device.md says what is wrong with each of the four that fail.
TEST_F(BuiltinDevice, PassesPiglitsApiTests) {
  std::vector<std::string> others;
  for (const fs::path& program : package_files("piglit", ""))
    if (const std::string name = program.filename();
        (name.starts_with("cl-api-") || name.starts_with("cl-custom-")) &&
        !contains(clforge({"sanitize", "--checks", "none", "--", "env", "CLFORGE_DEVICE_TYPE=cpu",
                           program})
                      .output,
                  R"({"result": "pass" })"))
      others.push_back(name);
  EXPECT_THAT(others,
              ElementsAre("cl-api-create-program-with-binary", "cl-api-get-command-queue-info",
                          "cl-api-get-device-info", "cl-custom-use-sub-buffer-in-kernel"));
}

TEST_F(BuiltinDevice, ExportsOnlyTheApiAndWhatGdbNeeds) {
  const std::vector<std::string> symbols =
      words(run({"nm", "-Dj", "--defined-only", library}).output);
  EXPECT_THAT(symbols, testing::Contains(testing::StartsWith("clIcdGetPlatformIDsKHR")));
  EXPECT_THAT(symbols, testing::Each(testing::MatchesRegex(
                           "(cl[A-Z]|OPENCL_|__jit_debug_|clforge_(at_finding|debug_state)).*")));
}

} // namespace
} // namespace clforge::test
