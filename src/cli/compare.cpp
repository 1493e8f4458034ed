#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"
#include "support/terminal.hpp"
#include "testing/report/changes_report.hpp"
#include "testing/report/json_report.hpp"

#include <algorithm>

namespace clforge::cli {
namespace {

using namespace runner;

struct Options {
  fs::path first;
  fs::path second;
  std::string before;
  std::string after;
  bool ignore_lost = false;
  bool json = false;
};

Exit run(const Options& options) {
  if (options.second.empty() && (options.before.empty() || options.after.empty()))
    throw Error("there is nothing to compare this run with")
        .hint("name a second run, or two parts of this one with `--before TEXT --after TEXT`");
  const Run first = read_json_report(options.first);
  const Run second = options.second.empty() ? first : read_json_report(options.second);
  const Comparison comparison = {changes_between({first, options.before}, {second, options.after}),
                                 options.ignore_lost};
  const auto pairs_two = [](const ColumnChanges& column) {
    return column.before != column.after && !column.before.empty() && !column.after.empty();
  };
  if (options.second.empty() &&
      std::none_of(comparison.columns.begin(), comparison.columns.end(), pairs_two))
    throw Error("`--before` and `--after` choose the same results").hint("give more of each name");
  print(options.json ? comparison_json(comparison) : comparison_text(comparison));
  return comparison.regressions() > 0 ? Exit::faults_found : Exit::ok;
}

} // namespace

void add_compare(Subcommand root) {
  Subcommand command = root.add("compare", "Show the regressions between two test runs or drivers");
  Options& options = command.on_run(run);
  command.option("first", options.first, "FILE", "The earlier run, from `clforge test --json`");
  command.require("first");
  command.option("second", options.second, "FILE", "The later run (default: the same one)");
  command.option("--before", options.before, "TEXT",
                 "Of the first run, only this device (a selector), environment or target");
  command.option("--after", options.after, "TEXT", "The same for the second run");
  command.flag("--ignore-lost", options.ignore_lost,
               "A test that passed and is now skipped or absent is no regression");
  add_json_flag(command, options.json);
}

} // namespace clforge::cli
