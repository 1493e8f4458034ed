#include "doctor/stage.hpp"

#include <nlohmann/json.hpp>

namespace clforge::test {
namespace {

Visit visit_of(const nlohmann::json& report) {
  const auto text = [](const nlohmann::json& object, const char* key) {
    return object.value(key, "");
  };
  Visit visit = {.status = report.at("status"),
                 .programs_see_device = text(report, "clinfo").find("Device") != std::string::npos};
  for (const auto& finding : report.at("findings")) {
    visit.causes.push_back(text(finding, "severity") + ": " + text(finding, "rule"));
    for (const char* key : {"message", "cause", "hint"})
      visit.text += text(finding, key) + "\n";
  }
  for (const auto& step : report.at("chain"))
    visit.chain.push_back(text(step, "status") + " " + text(step, "link") + " " +
                          text(step, "subject") + ": " + text(step, "detail"));
  return visit;
}

} // namespace

Stage::Stage() {
  for (const char* name : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH",
                           "LD_LIBRARY_PATH", "CONDA_PREFIX", "RUSTICL_ENABLE", "SLURM_JOB_ID"})
    variables[name] = std::nullopt;
  variables["HOME"] = home();
  variables["PATH"] = "/usr/bin:/usr/sbin";
  variables["CLFORGE"] = build_folder() / "bin/clforge";
  variables["CLINFO"] = package_files("clinfo", "bin/clinfo").front();
  // Shared, so that PoCL compiles the kernel once and not for each test.
  variables["POCL_CACHE_DIR"] = build_folder() / "test-bin/doctor-pocl";
}

std::vector<Visit> Stage::play(const std::string& script) const {
  const std::string start =
      "source " + shell_quote((source_folder() / "tests/doctor/stage.sh").native());
  EXPECT_THAT(run({"unshare", "--map-root-user", "--mount", "bash", "-c", start + "\n" + script}),
              Exits(0));
  std::vector<Visit> visits;
  for (fs::path file; is_file(file = home() / ("visit-" + std::to_string(visits.size())));)
    visits.push_back(visit_of(nlohmann::json::parse(read_file(file))));
  return visits;
}

Visit Stage::visit(const std::string& script) const {
  return play(script + "\ndoctor").at(0);
}

Visit Stage::expect_cure(const std::string& script, const std::string& cause,
                         const std::string& severity) const {
  const auto visits = play(script + "\ndoctor; mend " + cause + "; doctor");
  const Visit& before = visits.at(0);
  EXPECT_THAT(before.causes, ElementsAre(severity + ": " + cause)) << before.text;
  EXPECT_EQ(before.status, severity == "error" ? 1 : 0);
  const Visit& after = visits.at(1);
  EXPECT_THAT(after.causes, IsEmpty()) << after.text;
  EXPECT_EQ(after.status, 0);
  EXPECT_TRUE(after.programs_see_device);
  return before;
}

std::string Stage::faulty(const std::string& fault) {
  return "export FAULTY_DRIVER_WRAPS=$pocl FAULT=" + fault + "; rm $vendors/pocl.icd; echo " +
         shell_quote((build_folder() / "test-bin/faulty_driver.so").native()) +
         " >$vendors/faulty.icd; hide $libraries libpocl.so.2\n";
}

std::string Stage::oclgrind() {
  return "echo " + oclgrind_library() + " >$vendors/oclgrind.icd\n";
}

} // namespace clforge::test
