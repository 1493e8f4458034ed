#include "harness/drivers.hpp"

#include <nlohmann/json.hpp>

namespace clforge::test {
namespace {

constexpr std::string_view builds = "/*! [config] !*/ kernel void k() {}";

TEST(Devices, ListsEachDriverWithItsFullProfile) {
  const DriverSandbox box;
  box.register_driver("oclgrind", oclgrind_library());
  const RunResult table = box.clforge({"devices"});
  EXPECT_THAT(table, Exits(0));
  EXPECT_THAT(table.output,
              AllOf(HasSubstr("Portable Computing Language"), HasSubstr("Oclgrind Simulator")));

  const auto devices = nlohmann::json::parse(box.clforge({"devices", "--json"}).output)["devices"];
  EXPECT_EQ(devices[0]["driver"]["name"], "oclgrind.icd");
  EXPECT_EQ(devices[0]["info"]["CL_DEVICE_LOCAL_MEM_SIZE"], 32768);
  EXPECT_EQ(devices[0]["info"]["CL_DEVICE_MAX_WORK_ITEM_SIZES"],
            nlohmann::json({1024, 1024, 1024}));
  EXPECT_EQ(devices[1]["type"], "cpu");
  EXPECT_THAT(devices[1]["info"]["CL_DEVICE_EXTENSIONS"], testing::Contains("cl_khr_fp64"));
}

TEST(Devices, ADriverRegisteredTwiceOrWithCrlfCountsOnce) {
  const DriverSandbox box;
  box.register_driver("second", "\xEF\xBB\xBF" + pocl_library() + " \r");
  box.write("a.cl", builds);
  const TestRun run = run_tests(box);
  EXPECT_THAT(run.statuses(), ElementsAre("pass"));
  EXPECT_THAT(run.errors, HasSubstr("second.icd` holds more than the library's name"));
}

TEST(Devices, SelectorsChooseByDriverPlatformDeviceOrType) {
  DriverSandbox box;
  box.variables["POCL_DEVICES"] = "basic pthread";
  box.register_driver("other", oclgrind_library());
  box.write("a.cl", builds);
  EXPECT_EQ(run_tests(box).results.size(), 3U);
  EXPECT_EQ(run_tests(box, {"--device", "cpu"}).results.size(), 3U);
  EXPECT_EQ(run_tests(box, {"--device", "POCL"}).results.size(), 2U);
  EXPECT_EQ(run_tests(box, {"--device", "portable"}).results.size(), 2U);
  EXPECT_EQ(run_tests(box, {"--device", "simulator"})["a.cl"].device, "Oclgrind Simulator");
}

TEST(Devices, AnAbsentDeviceIsAnErrorEvenBesideOneThatIsThere) {
  const DriverSandbox box;
  box.write("a.cl", builds);
  const TestRun run = run_tests(box, {"--device", "pocl", "--device", "gpu"});
  EXPECT_THAT(run, Exits(2));
  EXPECT_THAT(run.errors, AllOf(HasSubstr("no device matches `gpu`"), HasSubstr("pocl.icd")));
  EXPECT_THAT(run.results, IsEmpty());
}

TEST(Devices, ADriverThatFailsToLoadIsAnErrorWithItsCause) {
  const DriverSandbox box;
  box.write("a.cl", builds);
  for (const auto& [library, cause] :
       std::map<std::string, std::string>{{"libgone.so", "cannot open shared object file"},
                                          {"libm.so.6", "no OpenCL driver"},
                                          {"", "is empty"}}) {
    box.register_driver("broken", library);
    const TestRun run = run_tests(box);
    EXPECT_THAT(run, Exits(2));
    EXPECT_THAT(run.errors, AllOf(HasSubstr("broken.icd` fails to load"), HasSubstr(cause)));
  }
  const RunResult listing = box.clforge({"devices"});
  EXPECT_THAT(listing, Exits(2));
  EXPECT_THAT(listing.output, HasSubstr("pocl.icd"));
  EXPECT_THAT(run_tests(box, {"--device", "pocl"}), Exits(0));
}

TEST(Devices, ADriverThatAbortsOrHangsAsItLoadsIsAnError) {
  DriverSandbox box;
  box.write("a.cl", builds);
  box.inject_fault("abort-at-load");
  const TestRun aborted = run_tests(box);
  EXPECT_THAT(aborted, Exits(2));
  EXPECT_THAT(aborted.errors, HasSubstr("SIGABRT"));
  box.inject_fault("hang-at-load");
  const TestRun hung = run_tests(box, {"--timeout", "1"});
  EXPECT_THAT(hung, Exits(2));
  EXPECT_THAT(hung.errors, HasSubstr("still starting"));
}

} // namespace
} // namespace clforge::test
