#include "cli/subcommands.hpp"
#include "project/manifest.hpp"
#include "support/parallel.hpp"
#include "testing/discovery.hpp"
#include "testing/last_failures.hpp"
#include "testing/report/json_report.hpp"
#include "testing/report/junit_report.hpp"
#include "testing/report/text_report.hpp"

namespace clforge::cli {
namespace {

using namespace runner;

struct Options {
  std::vector<fs::path> paths;
  std::vector<std::string> devices;
  std::vector<std::string> filters;
  std::vector<fs::path> expected_failures;
  std::string shard;
  fs::path junit;
  unsigned jobs = available_cores();
  double timeout = 60;
  bool json = false;
  bool list = false;
  bool quiet = false;
  bool rerun_failed = false;
  bool no_cache = false;
};

std::vector<fs::path> paths_to_search(const Options& options,
                                      const std::optional<Manifest>& manifest,
                                      const LastFailures& last_failures) {
  if (!options.paths.empty())
    return options.paths;
  if (options.rerun_failed)
    return last_failures.files();
  if (manifest && !manifest->tests.paths.empty())
    return manifest->tests.paths;
  return {"."};
}

RunSettings settings_from(const Options& options, const std::optional<Manifest>& manifest) {
  RunSettings settings = {
      {Environment{}}, options.devices, options.jobs, Seconds(options.timeout), !options.no_cache};
  for (const fs::path& file : options.expected_failures)
    settings.expected_failures.read(file);
  for (const fs::path& file :
       manifest ? manifest->tests.expected_failures : std::vector<fs::path>())
    settings.expected_failures.read(file);
  return settings;
}

Error nothing_to_run(const Options& options, bool found_any) {
  if (options.rerun_failed)
    return Error("no test ran").because("none of these tests failed when it last ran from here");
  if (found_any)
    return Error("no test ran")
        .because("`--filter` or `--shard` leaves none")
        .hint("`--list` shows the names");
  return Error("no test ran")
      .because("no test was found")
      .hint("a test is a `.program_test` file, or a kernel, C or C++ file with a `/*! [config] ... "
            "!*/` comment");
}

void list(const std::vector<ChosenGroup>& chosen, bool json) {
  std::string text;
  for (const auto& [group, tests] : chosen)
    for (const std::size_t test : tests)
      text += group->name_of(test) + "\n";
  print(json ? json_listing(chosen) : text);
}

Run run_and_show(const std::vector<ChosenGroup>& chosen, const RunSettings& settings,
                 const Options& options) {
  using Detail = TextReport::Detail;
  TextReport report(options.json    ? Detail::none
                    : options.quiet ? Detail::failures
                                    : Detail::all,
                    settings.environments.size() > 1);
  return chosen.empty() ? Run() : run_tests(chosen, settings, report);
}

Exit run(const Options& options) {
  const auto manifest = Manifest::find();
  const RunSettings settings = settings_from(options, manifest);
  LastFailures last_failures(manifest ? manifest->folder() : fs::current_path());
  const Selection selection = {options.filters, Shard::parse(options.shard),
                               options.rerun_failed ? std::optional(last_failures.ids())
                                                    : std::nullopt};
  const std::vector<TestGroup> groups = discover_tests(
      paths_to_search(options, manifest, last_failures),
      manifest ? ProjectOptions{manifest->folder(), manifest->kernels.build_options()}
               : ProjectOptions{});
  const std::vector<ChosenGroup> chosen = select_tests(groups, selection);
  if (options.list && !chosen.empty()) {
    list(chosen, options.json);
    return Exit::ok;
  }

  if (!options.junit.empty())
    start_junit_report(options.junit);
  const Run result = run_and_show(chosen, settings, options);
  last_failures.update(result);
  if (!options.junit.empty())
    write_file(options.junit, junit_report(result));
  if (options.json || !chosen.empty())
    print(options.json ? json_report(result) : summary_text(result));

  const Tally tally = result.tally();
  if (chosen.empty())
    throw nothing_to_run(options, !groups.empty());
  if (tally.of(Status::skip) == tally.total())
    throw Error("no test ran").because("all were skipped");
  return tally.failures() > 0 ? Exit::faults_found : Exit::ok;
}

} // namespace

void add_test(Subcommand root) {
  Subcommand command = root.add("test", "Build and run header, link, kernel and program tests");
  Options& options = command.on_run(run);
  command.option("paths", options.paths, "PATH...",
                 "Test files, or folders to search (default: the project's, or .)");
  command.option("--device", options.devices, "SELECTOR",
                 "cpu, gpu, or text in a device's, platform's or .icd file's name (default: all)");
  command.option("-j,--jobs", options.jobs, "N",
                 "Files to run at once (default: the number of cores)");
  command.option("--filter", options.filters, "TEXT",
                 "Only tests whose name holds this; * is a wildcard");
  command.option("--shard", options.shard, "I/N", "Only part I of N, from 1");
  command.flag("--rerun-failed", options.rerun_failed, "Only tests that failed when they last ran");
  command.flag("--list", options.list, "Print the tests' names and run nothing");
  command.option("--timeout", options.timeout, "SECONDS",
                 "The limit for each build and each test (default: 60)");
  command.option("--expected-failures", options.expected_failures, "FILE",
                 "Known failures, by device");
  command.flag("--no-cache", options.no_cache, "Neither use nor store cached programs");
  command.flag("-q,--quiet", options.quiet, "Show only failures and the summary");
  command.flag("--json", options.json, "Print the results as JSON");
  command.option("--junit", options.junit, "FILE", "Also write the results as JUnit XML");
}

} // namespace clforge::cli
