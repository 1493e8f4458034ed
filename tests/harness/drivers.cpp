#include "harness/drivers.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace clforge::test {

std::string pocl_library() {
  return std::string(trim(read_file("/etc/OpenCL/vendors/pocl.icd")));
}

std::string oclgrind_library() {
  return package_files("oclgrind", "/liboclgrind-rt-icd.so").front();
}

DriverSandbox::DriverSandbox() {
  fs::create_directory(home() / "vendors");
  variables["OCL_ICD_VENDORS"] = home() / "vendors";
  variables["OCL_ICD_FILENAMES"] = std::nullopt;
  variables["POCL_CACHE_DIR"] = home() / "pocl";
  register_driver("pocl", pocl_library());
}

void DriverSandbox::register_driver(const std::string& name, const std::string& library) const {
  write_file(home() / "vendors" / (name + ".icd"), library + "\n");
}

void DriverSandbox::unregister_driver(const std::string& name) const {
  fs::remove(home() / "vendors" / (name + ".icd"));
}

void DriverSandbox::inject_fault(const std::string& fault) {
  register_driver("pocl", build_folder() / "test-bin/faulty_driver.so");
  variables["FAULTY_DRIVER_WRAPS"] = pocl_library();
  variables["FAULT"] = fault;
}

void DriverSandbox::enter() const {
  for (const auto& [name, value] : variables)
    value ? ::setenv(name.c_str(), value->c_str(), 1) : ::unsetenv(name.c_str());
}

std::vector<std::string> TestRun::statuses() const {
  std::vector<std::string> all(results.size());
  std::transform(results.begin(), results.end(), all.begin(),
                 [](const Entry& entry) { return entry.status; });
  return all;
}

const TestRun::Entry& TestRun::operator[](std::string_view name) const {
  const auto is_named = [&](const Entry& entry) { return entry.name.ends_with(name); };
  if (std::count_if(results.begin(), results.end(), is_named) != 1)
    throw Error("not exactly one result is called " + in_quotes(name) + ":\n" + output + errors);
  return *std::find_if(results.begin(), results.end(), is_named);
}

TestRun run_tests(const Sandbox& box, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"test", "--json"});
  TestRun run = {box.clforge(std::move(arguments))};
  if (run.output.empty())
    return run;
  const auto report = nlohmann::json::parse(run.output);
  for (const auto& result : report.at("results"))
    run.results.push_back({result.at("name"), result.at("file"), result.at("environment"),
                           result.at("device"), result.at("status"), result.at("message"),
                           result.at("output")});
  return run;
}

} // namespace clforge::test
