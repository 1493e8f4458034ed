// The `cts` suite: a build of the Khronos CTS, with one process, and one group, for each sub-test.

#include "base/text.hpp"
#include "support/parallel.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"
#include "testing/host/runner.hpp"
#include "testing/suites/cts_formats.hpp"
#include "testing/suites/cts_journal.hpp"
#include "testing/suites/outside_program.hpp"
#include "testing/suites/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

// Some sub-tests try every float.
constexpr Seconds default_limit = std::chrono::hours(24);

fs::path find_list(const SuiteSettings& settings) {
  const std::string name = settings.cts_list.empty() ? "quick" : settings.cts_list;
  if (contains(name, "/") || lower(name).ends_with(".csv"))
    return fs::absolute(name);
  const auto prefix = settings.find_component("opencl-cts");
  if (!prefix)
    throw Error("cannot run the suite `cts`")
        .because("the SDK component `opencl-cts` is not installed")
        .hint("run `clforge sdk install opencl-cts`, or name a list in a build of your own with "
              "`--cts-list FILE.csv`");
  const std::string start = "opencl_conformance_tests_";
  std::vector<std::string> known;
  for (const fs::path& file : fs::directory_iterator(*prefix / "test_conformance")) {
    if (file.filename() == start + name + ".csv")
      return file;
    if (file.extension() == ".csv" && file.stem().native().starts_with(start))
      known.push_back(file.stem().native().substr(start.size()));
  }
  std::sort(known.begin(), known.end());
  throw Error(fmt::format("the CTS has no list `{}`", name)).hint(suggestion(name, known));
}

// Many programs parse their own options, and `-h` is the one way to the names that they share. With
// no driver in sight, one that ignores it ends at once.
std::vector<std::string> ask_for_sub_tests(const fs::path& program) {
  if (!find_program(program.native()))
    return {};
  const ScratchFolder no_drivers;
  return cts::listed_sub_tests(run({{program, "-h"},
                                    program.parent_path(),
                                    {{"OCL_ICD_VENDORS", no_drivers.path() / ""},
                                     {"OCL_ICD_FILENAMES", std::nullopt},
                                     {"CL_CONFORMANCE_RESULTS_FILENAME", std::nullopt}}},
                                   {.timeout = Seconds(60), .merge_errors = true})
                                   .output);
}

struct CtsTest {
  std::vector<std::string> command;
  std::string sub_test;
  std::string device_type;
  Seconds limit;
  bool resume;

  Outcome operator()(const Bench& bench) const {
    if (const auto skip = beyond_target(bench))
      return *skip;
    if (!device_type.empty() && device_type != bench.device->profile().type())
      return {Status::skip, fmt::format("the list asks it only of {} devices", device_type)};
    if (!is_file(command.front()))
      return {Status::fail, fmt::format("`{}` was not built", display_path(command.front()))};
    const cts::JournalEntry journal(command, bench);
    if (auto earlier = resume ? journal.recall() : std::nullopt)
      return *earlier;
    Outcome outcome = start(bench);
    journal.record(outcome);
    return outcome;
  }

  // The harness counts devices within one type. Programs read files from their own folder.
  Outcome start(const Bench& bench) const {
    const std::string type = bench.device->profile().type();
    const auto earlier = earlier_devices(bench);
    const auto index =
        std::count_if(earlier.begin(), earlier.end(),
                      [&](const DeviceProfile* other) { return other->type() == type; });
    const auto platform = bench.device->driver->devices()[bench.device->index].platform_index;
    const ScratchFolder scratch;
    const fs::path results = scratch.path() / "results.json";
    const RunResult result = run_outside_program({command,
                                                  fs::path(command.front()).parent_path(),
                                                  {{"CL_CONFORMANCE_RESULTS_FILENAME", results},
                                                   {"CL_PLATFORM_INDEX", std::to_string(platform)},
                                                   {"CL_DEVICE_TYPE", type},
                                                   {"CL_DEVICE_INDEX", std::to_string(index)}}},
                                                 bench, limit);
    const auto abnormal = abnormal_end(result, limit);
    return abnormal ? *abnormal : cts::judge(result, results, sub_test);
  }
};

} // namespace

std::vector<TestGroup> cts_tests(const SuiteSettings& settings) {
  const fs::path list = find_list(settings);
  const std::string name = display_path(list);
  const std::vector<cts::Row> rows = cts::parse_list(read_text_file(list), name);
  const auto program_of = [&](const cts::Row& row) {
    return (list.parent_path() / row.program).lexically_normal();
  };
  if (std::none_of(rows.begin(), rows.end(),
                   [&](const cts::Row& row) { return is_file(program_of(row)); }))
    throw Error(fmt::format("`{}` names no program that exists", name))
        .hint("put the list in the `test_conformance` folder of the CTS's build");

  std::vector<cts::Plan> plans(rows.size());
  parallel_for(rows.size(), available_cores(), [&](std::size_t i, unsigned) {
    plans[i] = cts::plan_row(rows[i].arguments, ask_for_sub_tests(program_of(rows[i])));
  });
  std::vector<TestGroup> groups;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (plans[i].sub_tests.empty())
      plans[i].sub_tests = {""};
    for (const std::string& sub_test : plans[i].sub_tests) {
      // The harness looks for its own options at the end.
      std::vector<std::string> command = {program_of(rows[i])};
      if (!sub_test.empty())
        command.push_back(sub_test);
      command.insert(command.end(), plans[i].options.begin(), plans[i].options.end());
      groups.push_back(
          sole_device_test(rows[i].title, sub_test,
                           CtsTest{command, sub_test, rows[i].device_type,
                                   settings.timeout.value_or(default_limit), settings.resume}));
    }
  }
  return groups;
}

} // namespace clforge::runner
