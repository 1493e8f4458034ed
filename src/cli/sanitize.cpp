#include "cli/device_profile_option.hpp"
#include "cli/subcommands.hpp"
#include "sanitize/capture.hpp"
#include "sanitize/report.hpp"
#include "sanitize/subject.hpp"
#include "support/terminal.hpp"

#include <csignal>

namespace clforge::cli {
namespace {

using namespace sanitize;

struct Options {
  std::vector<std::string> command;
  std::string checks = "all";
  std::string profile;
  std::vector<fs::path> suppressions;
  std::string capture;
  fs::path capture_to;
  fs::path report;
  fs::path sarif;
  bool json = false;
};

// An earlier run's report must not stand for one that is cut short.
void empty_reports(const Options& options) {
  for (const fs::path& file : {options.report, options.sarif})
    if (!file.empty())
      write_file(file, "");
}

void write_reports(const Options& options, const Observations& seen, const ExitStatus& status) {
  if (!options.report.empty())
    write_file(options.report, json_report(seen, status));
  if (!options.sarif.empty())
    write_file(options.sarif, sarif_report(seen));
  if (options.json)
    print(json_report(seen, status));
}

ExitStatus run_subject(const Options& options, Variables variables, Collector& collector) {
  const auto poll = [&] { collector.poll(); };
  if (names_kernel_file(options.command))
    return run_kernel_file(options.command.front(), variables,
                           options.json ? print_to_stderr : print, poll);
  variables.merge(program_variables());
  return run_in_foreground({options.command, {}, variables}, poll);
}

Exit run(const Options& options) {
  device::Checks checks = device::Checks::parse(options.checks);
  if (names_kernel_file(options.command))
    checks.api = checks.leaks = false; // The host code is clforge's own.
  Suppressions suppressions;
  for (const fs::path& file : options.suppressions)
    suppressions.read(file);
  Collector collector(checks, std::move(suppressions));
  Variables variables = collector.variables();
  variables.merge(device_profile_variables(options.profile));
  std::optional<Capture> capture;
  if (!options.capture.empty())
    variables.merge(capture.emplace(options.capture, options.capture_to).variables());
  else if (!options.capture_to.empty())
    throw Error("`--capture-to` needs `--capture KERNEL`");

  empty_reports(options);
  const ExitStatus status = run_subject(options, variables, collector);
  const Observations seen = collector.finish();
  write_reports(options, seen, status);
  const std::optional<Error> unchecked = why_unchecked(seen, status);
  if (checks != device::Checks() && (!unchecked || !seen.findings.empty()))
    print_to_stderr(summary_text(seen, status));
  if (capture)
    print_to_stderr("captured: " + capture->finish(seen.kernels).string() + "\n");

  // A shell stops its script only if Ctrl-C ended the command.
  if (status.signal == SIGINT)
    end_by_signal(SIGINT);
  if (!seen.findings.empty())
    return Exit::faults_found;
  if (unchecked)
    throw Error(*unchecked);
  if (status.signal != 0)
    end_by_signal(status.signal);
  return static_cast<Exit>(status.code);
}

} // namespace

void add_sanitize(Subcommand root) {
  Subcommand command =
      root.add("sanitize", "Find the faulty lines of a program's kernels, or of a kernel test");
  Options& options = command.on_run(run);
  command.option("command", options.command, "FILE | -- PROGRAM ARG...",
                 "A kernel test or Oclgrind .sim file, or a program and its arguments");
  command.require("command");
  command.option("--checks", options.checks, "LIST",
                 "all (default), none, or some of bounds, races, same-value, barriers, "
                 "uninitialized, division, api, leaks; all leaves out same-value");
  command.option("--suppressions", options.suppressions, "FILE", "Findings to pass over");
  add_device_profile_option(command, options.profile);
  command.option("--capture", options.capture, "KERNEL[:N]",
                 "Save the kernel's first or Nth launch as a kernel test");
  command.option("--capture-to", options.capture_to, "FOLDER",
                 "The new folder for it (default: KERNEL-N)");
  command.option("--report", options.report, "FILE", "Write the findings as JSON");
  command.option("--sarif", options.sarif, "FILE", "Write the findings as SARIF");
  command.flag("--json", options.json, "Print the findings as JSON when the run has ended");
  command.footer("Examples:\n  clforge sanitize -- ./blur in.png\n"
                 "  clforge sanitize --checks bounds --report found.json tests/blur.cl");
}

} // namespace clforge::cli
