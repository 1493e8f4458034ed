#include "base/text.hpp"
#include "cli/device_profile.hpp"
#include "cli/report_option.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "deploy/project_targets.hpp"
#include "device/settings.hpp"
#include "project/environments.hpp"
#include "support/parallel.hpp"
#include "target/builtin.hpp"
#include "testing/discovery.hpp"
#include "testing/last_failures.hpp"
#include "testing/report/html_report.hpp"
#include "testing/report/json_report.hpp"
#include "testing/report/junit_report.hpp"
#include "testing/report/text_report.hpp"
#include "testing/suites/suites.hpp"

#include <algorithm>

namespace clforge::cli {
namespace {

using namespace runner;

struct Options {
  std::vector<fs::path> paths;
  std::vector<std::string> suites;
  std::vector<std::string> environments;
  std::vector<std::string> targets;
  std::vector<std::string> devices;
  std::vector<std::string> filters;
  std::vector<fs::path> expected_failures;
  std::string profile;
  std::string checks;
  std::string shard;
  std::string cts_list;
  ReportOption junit{ReportOption::Format::junit};
  ReportOption html{ReportOption::Format::html};
  fs::path precompiled;
  unsigned jobs = 0;  // Not given.
  double timeout = 0; // Not given.
  bool json = false;
  bool list = false;
  bool quiet = false;
  bool rerun_failed = false;
  bool resume = false;
  bool no_cache = false;
  bool share = false;
  bool no_deploy = false;
};

std::vector<fs::path> paths_to_search(const Options& options,
                                      const std::optional<Manifest>& manifest,
                                      const LastFailures& last_failures) {
  if (!options.paths.empty() || !options.suites.empty())
    return options.paths;
  if (options.rerun_failed)
    return last_failures.files();
  if (manifest && !manifest->tests.paths.empty())
    return manifest->tests.paths;
  return {"."};
}

// Targets are reached side by side. In shared work, Slurm's jobs after the first are not waited
// for.
void reach_targets(const Options& options, ProjectTargets& targets, RunSettings& settings) {
  const std::vector<ProjectTargets::Visit> visits =
      targets.plan(options.environments, options.targets);
  std::set<std::string> served;
  std::vector<const ProjectTargets::Visit*> awaited;
  for (const ProjectTargets::Visit& visit : visits) {
    const std::size_t before = served.size();
    served.insert(visit.environments.begin(), visit.environments.end());
    if (options.share && visit.address.kind == TargetAddress::Kind::slurm &&
        served.size() == before)
      settings.queued.emplace_back(
          [&targets, visit](const std::stop_token& stop) { return targets.reach(visit, stop); });
    else
      awaited.push_back(&visit);
  }
  std::vector<std::vector<Environment>> reached(awaited.size());
  parallel_for(awaited.size(), awaited.size(),
               [&](std::size_t i, unsigned) { reached[i] = targets.reach(*awaited[i]); });
  for (const std::vector<Environment>& each : reached)
    settings.environments.insert(settings.environments.end(), each.begin(), each.end());
}

// Any other device would ignore the profile, and its passes would say nothing about it.
void take_on_profile(const std::string& profile, RunSettings& settings) {
  for (const std::string& selector : settings.device_selectors)
    if (!names_builtin(selector))
      throw Error("`--profile` does not go with " + in_quotes("--device " + selector))
          .because("only the built-in device can take on a profile")
          .hint("leave one of them out");
  settings.device_selectors = {builtin_name};
  for (const auto& [name, value] : device_profile_variables(profile))
    for (Environment& environment : settings.environments)
      environment.variables[name] = value;
}

// Any other device would ignore the checks that were asked for, and pass.
void set_checks(const std::string& asked, RunSettings& settings) {
  const std::string list = asked.empty() ? environment_variable(device::checks_variable) : asked;
  const auto checks =
      device::Checks::parse(list.empty() ? "bounds,races,barriers,uninitialized,division" : list);
  std::vector<std::string>& selectors = settings.device_selectors;
  bool uses_builtin = std::any_of(selectors.begin(), selectors.end(), names_builtin);
  for (Environment& environment : settings.environments) {
    environment.variables[device::checks_variable] = checks.text();
    uses_builtin |= selectors.empty() && std::count(environment.drivers.begin(),
                                                    environment.drivers.end(), builtin_name) > 0;
  }
  if (asked.empty() || checks == device::Checks() || uses_builtin)
    return;
  if (!selectors.empty())
    throw Error("`--checks` does not go with " + in_quotes("--device " + selectors.front()))
        .because("only the built-in device checks kernels")
        .hint("add `--device builtin`");
  selectors = {builtin_name};
}

RunSettings settings_from(const Options& options, const std::optional<Manifest>& manifest,
                          ProjectTargets& targets) {
  RunSettings settings = {.shares_work = options.share,
                          .device_selectors = options.devices,
                          .jobs = options.jobs,
                          .use_cache = !options.no_cache,
                          .precompiled = options.precompiled};
  // Only a suite's list of tests can depend on the target.
  if (options.list && options.suites.empty() && !options.rerun_failed)
    targets.plan(options.environments, options.targets);
  else
    reach_targets(options, targets, settings);
  if (!options.profile.empty())
    take_on_profile(options.profile, settings);
  set_checks(options.checks, settings);
  if (options.timeout > 0)
    settings.timeout = Seconds(options.timeout);
  for (const fs::path& file : options.expected_failures)
    settings.expected_failures.read(file);
  for (const fs::path& file :
       manifest ? manifest->tests.expected_failures : std::vector<fs::path>())
    settings.expected_failures.read(file);
  settings.expected_failures.read(known_faults_file());
  return settings;
}

TomlTable deployed_suites(const std::optional<Manifest>& manifest) {
  return manifest ? manifest->deploy.table("suites") : TomlTable();
}

Purpose purpose_of(const Options& options, const std::vector<std::string>& suites,
                   const TomlTable& deployed) {
  if (options.no_deploy)
    return Purpose::bare;
  const auto is_deployed = [&](const std::string& name) { return deployed.has(name); };
  return std::any_of(suites.begin(), suites.end(), is_deployed) ? Purpose::suite : Purpose::run;
}

std::vector<std::string> suites_to_run(const Options& options, const LastFailures& last_failures,
                                       const TomlTable& deployed) {
  return options.rerun_failed && options.paths.empty() && options.suites.empty()
             ? suites_holding(last_failures.ids(), deployed)
             : options.suites;
}

SuiteSettings suite_settings(const Options& options, const std::optional<Manifest>& manifest,
                             const RunSettings& settings) {
  return {settings.environments,
          [&](std::string_view name) { return find_component(manifest, name); },
          options.cts_list,
          options.resume,
          options.timeout > 0 ? std::optional(settings.timeout) : std::nullopt,
          deployed_suites(manifest)};
}

Error nothing_to_run(const Options& options, bool found_any) {
  if (options.rerun_failed)
    return Error("no test ran")
        .because("none of these tests failed when it last ran from here")
        .hint("leave out `--rerun-failed`");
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
                    options.environments.size() > 1);
  return chosen.empty() ? Run() : run_tests(chosen, settings, report);
}

Exit run(const Options& options) {
  const auto manifest = Manifest::find();
  LastFailures last_failures(manifest ? manifest->folder() : fs::current_path());
  const TomlTable deployed = deployed_suites(manifest);
  const std::vector<std::string> suites = suites_to_run(options, last_failures, deployed);
  ProjectTargets targets(manifest, purpose_of(options, suites, deployed));
  const RunSettings settings = settings_from(options, manifest, targets);
  const Selection selection = {options.filters, Shard::parse(options.shard),
                               options.rerun_failed ? std::optional(last_failures.ids())
                                                    : std::nullopt};
  std::vector<TestGroup> groups = discover_tests(
      paths_to_search(options, manifest, last_failures),
      manifest ? ProjectOptions{manifest->folder(), manifest->kernels.build_options()}
               : ProjectOptions{});
  for (TestGroup& group : suite_tests(suites, suite_settings(options, manifest, settings)))
    groups.push_back(std::move(group));
  const std::vector<ChosenGroup> chosen = select_tests(groups, selection);
  if (options.list && !chosen.empty()) {
    list(chosen, options.json);
    return Exit::ok;
  }

  options.junit.start();
  options.html.start();
  const Run result = run_and_show(chosen, settings, options);
  last_failures.update(result);
  options.junit.write([&] { return junit_report(result); });
  options.html.write([&] { return html_report(result); });
  if (options.json || !chosen.empty())
    print(options.json ? json_report(result) : summary_text(result));
  (options.json ? print_to_stderr : print)(suite_notice(suites));

  const Tally tally = result.tally();
  if (chosen.empty())
    throw nothing_to_run(options, !groups.empty());
  if (tally.of(Status::skip) == tally.total())
    throw Error("no test ran").because("all were skipped").hint("each result says what it needs");
  return tally.failures() > 0 ? Exit::faults_found : Exit::ok;
}

} // namespace

void add_test(Subcommand root) {
  Subcommand command = root.add("test", "Build and run header, link, kernel and program tests");
  Options& options = command.on_run(run);
  command.option("paths", options.paths, "PATH...",
                 "Test files, or folders to search (default: the project's, or .)");
  command.option("--suite", options.suites, "NAME",
                 "Run a deployed suite, or a ready-made one: " + join(suite_names(), ", "));
  command.suggest("--suite", suite_names);
  add_environment_option(command, options.environments);
  add_device_option(command, options.devices, "default: all registered");
  add_target_option(command, options.targets);
  command.flag("--share", options.share, "Run each file on only one of the targets");
  command.flag("--no-deploy", options.no_deploy, "Use targets without the project's deployment");
  add_profile_option(command, options.profile, "the built-in device takes it on");
  add_checks_option(command, options.checks,
                    "runs on the built-in device; default: all in kernels");
  add_jobs_option(command, options.jobs, "on each target; default: one a core");
  add_filter_option(command, options.filters);
  command.option("--shard", options.shard, "I/N", "Only part I of N, from 1");
  command.flag("--rerun-failed", options.rerun_failed, "Only tests that failed when they last ran");
  command.flag("--list", options.list, "Print the tests' names and run nothing");
  add_timeout_option(command, options.timeout, "default: 60");
  command.option("--expected-failures", options.expected_failures, "FILE",
                 "Known failures, by device");
  command.option("--cts-list", options.cts_list, "LIST",
                 "The CTS's list to follow: quick (default), full, math, ... or a CSV file");
  command.flag("--resume", options.resume,
               "Keep the verdicts that earlier runs of the CTS reached");
  command.option("--precompiled", options.precompiled, "DIR",
                 "Run kernel tests from binaries, made once and kept here");
  add_no_cache_flag(command, options.no_cache);
  command.flag("-q,--quiet", options.quiet, "Show only failures and the summary");
  add_json_flag(command, options.json);
  options.junit.add_to(command);
  options.html.add_to(command);
}

} // namespace clforge::cli
