#include "cli/report_option.hpp"
#include "cli/subcommands.hpp"
#include "testing/report/html_report.hpp"
#include "testing/report/json_report.hpp"
#include "testing/report/junit_report.hpp"

namespace clforge::cli {
namespace {

using namespace runner;

struct Options {
  std::vector<fs::path> runs;
  ReportOption junit{ReportOption::Format::junit};
  ReportOption html{ReportOption::Format::html};
};

Exit run(const Options& options) {
  if (!options.html.is_given() && !options.junit.is_given())
    throw Error("no report was asked for").hint("add `--html FILE` or `--junit FILE`");
  Run all;
  for (const fs::path& file : options.runs) {
    const Run one = read_json_report(file);
    all.results.insert(all.results.end(), one.results.begin(), one.results.end());
    all.environments.insert(all.environments.end(), one.environments.begin(),
                            one.environments.end());
    all.seconds += one.seconds;
  }
  options.junit.start();
  options.html.start();
  options.junit.write([&] { return junit_report(all); });
  options.html.write([&] { return html_report(all); });
  return Exit::ok;
}

} // namespace

void add_report(Subcommand root) {
  Subcommand command = root.add("report", "Make one HTML or JUnit report of saved test runs");
  Options& options = command.on_run(run);
  command.option("runs", options.runs, "FILE...", "What `clforge test --json` printed");
  command.require("runs");
  options.junit.add_to(command);
  options.html.add_to(command);
}

} // namespace clforge::cli
