// The `piglit` suite. piglit's build turns its profile tests/cl.py into tests/cl.xml.gz, which is
// what it installs and what is read here.

#include "base/text.hpp"
#include "testing/discovery.hpp"
#include "testing/host/runner.hpp"
#include "testing/suites/outside_program.hpp"
#include "testing/suites/piglit_output.hpp"
#include "testing/suites/sources.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <algorithm>

namespace clforge::runner {
namespace {

constexpr const char* profile_file = "tests/cl.xml.gz";

// It is in lib, lib64 or lib/TRIPLE.
std::optional<fs::path> root_below(const fs::path& prefix) {
  std::vector<fs::path> folders = {prefix / "lib", prefix / "lib64"};
  std::error_code ignored;
  for (const fs::path& folder : fs::directory_iterator(prefix / "lib", ignored))
    folders.push_back(folder);
  for (const fs::path& folder : folders)
    if (is_file(folder / "piglit" / profile_file))
      return folder / "piglit";
  return std::nullopt;
}

fs::path find_root(const SuiteSettings& settings) {
  std::optional<fs::path> prefix = settings.find_component("piglit");
  if (const auto program = find_program("piglit"); !prefix && program)
    prefix = fs::canonical(*program).parent_path().parent_path();
  if (const auto root = prefix ? root_below(*prefix) : std::nullopt)
    return *root;
  throw Error("cannot run the suite `piglit`")
      .because(prefix ? fmt::format("the piglit in `{}` has no OpenCL tests", prefix->native())
                      : "piglit is not installed")
      .hint("run `clforge sdk install piglit`, or install the system's `piglit` package");
}

// An option's value is Python: 'text' or ['text', 'text'].
std::vector<std::string> option_strings(const pugi::xml_node& test, const char* name) {
  const std::vector<std::string_view> pieces =
      split(test.find_child_by_attribute("option", "name", name).attribute("value").value(), '\'');
  std::vector<std::string> strings;
  for (std::size_t i = 1; i + 1 < pieces.size(); i += 2)
    strings.emplace_back(pieces[i]);
  return strings;
}

Outcome run_program(const fs::path& root, std::vector<std::string> words, const Bench& bench) {
  if (const auto skip = beyond_target(bench))
    return *skip;
  if (!is_file(root / "bin" / words.front()))
    return {Status::skip, fmt::format("this piglit was built without `{}`", words.front())};
  const DeviceProfile& device = bench.device->profile();
  for (const DeviceProfile* other : earlier_devices(bench))
    if (other->name().starts_with(device.name()))
      return {Status::skip, "piglit chooses a device by name, and would take an earlier one"};
  words.front() = root / "bin" / words.front();
  RunResult result = run_outside_program({std::move(words),
                                          root,
                                          {{"PIGLIT_CL_PLATFORM", device.platform()},
                                           {"PIGLIT_CL_DEVICE", device.name()},
                                           {"PIGLIT_SOURCE_DIR", root}}},
                                         bench, bench.timeout);
  const auto abnormal = abnormal_end(result, bench.timeout);
  return abnormal ? *abnormal : judge_piglit(std::move(result));
}

TestGroup kernel_test(const std::string& name, const fs::path& root, const fs::path& file) {
  const auto fixed = [&](Status status, const std::string& message) {
    return sole_device_test(name, "", [=](const Bench&) { return Outcome{status, message}; });
  };
  // piglit's install rules leave out the header that this test includes.
  if (file.filename() == "include-directories.cl" &&
      !is_file(root / file.parent_path() / "include_test.h"))
    return fixed(Status::skip, "this piglit was installed without `include_test.h`");
  std::vector<TestGroup> found;
  if (is_file(root / file))
    found = discover_tests({root / file});
  if (found.empty())
    return fixed(Status::fail, fmt::format("`{}` is missing or no test", (root / file).native()));
  found.front().name = name;
  return std::move(found.front());
}

} // namespace

std::vector<TestGroup> piglit_tests(const SuiteSettings& settings) {
  const fs::path root = find_root(settings);
  const auto unreadable = [&](std::string_view cause) {
    return Error(fmt::format("cannot read `{}`", (root / profile_file).native()))
        .because(std::string(trim(cause)))
        .hint("install piglit again");
  };
  const RunResult unpacked = run({{"gzip", "-dc", root / profile_file}});
  if (!unpacked.ok())
    throw unreadable(unpacked.errors);
  pugi::xml_document profile;
  if (const auto parsed = profile.load_string(unpacked.output.c_str()); !parsed)
    throw unreadable(parsed.description());

  std::vector<TestGroup> groups;
  for (const pugi::xml_node& test : profile.document_element().children("Test")) {
    const std::string name = replace_all(test.attribute("name").value(), "@", "/");
    if (const auto file = option_strings(test, "filename"); !file.empty())
      groups.push_back(kernel_test(name, root, file.front()));
    else if (const auto words = option_strings(test, "command"); !words.empty())
      groups.push_back(sole_device_test(name, "", std::bind_front(run_program, root, words)));
    else
      throw unreadable(fmt::format("the test `{}` has neither a file nor a command", name));
  }
  // The profile is in the order in which the builder's disk listed the files.
  std::sort(groups.begin(), groups.end(),
            [](const TestGroup& a, const TestGroup& b) { return a.name < b.name; });
  return groups;
}

} // namespace clforge::runner
