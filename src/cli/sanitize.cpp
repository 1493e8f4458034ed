#include "cli/device_profile.hpp"
#include "cli/report_option.hpp"
#include "cli/shared_options.hpp"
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
  ReportOption report{ReportOption::Format::json};
  ReportOption sarif{ReportOption::Format::sarif};
  bool json = false;
};

void write_reports(const Options& options, const Observations& seen, const ExitStatus& status) {
  options.report.write([&] { return json_report(seen, status); });
  options.sarif.write([&] { return sarif_report(seen); });
  if (options.json)
    print(json_report(seen, status));
}

ExitStatus run_subject(const Options& options, Variables variables, Collector& collector) {
  const auto poll = [&] { collector.poll(); };
  if (names_kernel_file(options.command))
    return run_kernel_file(options.command.front(), variables,
                           options.json ? print_to_stderr : print, poll);
  variables.merge(program_variables());
  return run_in_foreground({options.command, {}, variables}, poll,
                           options.json ? STDERR_FILENO : STDOUT_FILENO);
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
    throw Error("`--capture-to` is for a capture").hint("add `--capture KERNEL`");

  options.report.start();
  options.sarif.start();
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
  add_subject_argument(command, options.command);
  add_checks_option(command, options.checks, "default: all");
  command.option("--suppressions", options.suppressions, "FILE", "Findings to pass over");
  add_profile_option(command, options.profile, "the built-in device takes it on");
  command.option("--capture", options.capture, "KERNEL[:N]",
                 "Save the kernel's first or Nth launch as a kernel test");
  command.option("--capture-to", options.capture_to, "DIR",
                 "The new folder for it (default: KERNEL-N)");
  add_json_flag(command, options.json);
  options.report.add_to(command);
  options.sarif.add_to(command);
  command.footer("Examples:\n  clforge sanitize -- ./blur in.png\n"
                 "  clforge sanitize --checks bounds --report found.json tests/blur.cl");
}

} // namespace clforge::cli
