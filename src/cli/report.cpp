#include "cli/subcommands.hpp"
#include "testing/report/html_report.hpp"
#include "testing/report/json_report.hpp"
#include "testing/report/junit_report.hpp"
#include "testing/report/report_file.hpp"

namespace clforge::cli {
namespace {

using namespace runner;

struct Options {
  std::vector<fs::path> runs;
  fs::path html;
  fs::path junit;
};

Exit run(const Options& options) {
  if (options.html.empty() && options.junit.empty())
    throw Error("no report was asked for").hint("add `--html FILE` or `--junit FILE`");
  Run all;
  for (const fs::path& file : options.runs) {
    const Run one = read_json_report(file);
    all.results.insert(all.results.end(), one.results.begin(), one.results.end());
    all.environments.insert(all.environments.end(), one.environments.begin(),
                            one.environments.end());
    all.seconds += one.seconds;
  }
  if (!options.html.empty()) {
    start_report_file(options.html, html_format);
    write_file(options.html, html_report(all));
  }
  if (!options.junit.empty()) {
    start_report_file(options.junit, junit_format);
    write_file(options.junit, junit_report(all));
  }
  return Exit::ok;
}

} // namespace

void add_report(Subcommand root) {
  Subcommand command = root.add("report", "Make one HTML or JUnit report of saved test runs");
  Options& options = command.on_run(run);
  command.option("runs", options.runs, "FILE...", "What `clforge test --json` printed");
  command.require("runs");
  command.option("--html", options.html, "FILE", "Write the results as one HTML page");
  command.option("--junit", options.junit, "FILE", "Write the results as JUnit XML");
}

} // namespace clforge::cli
