#include "testing/suites/deployed.hpp"

#include "base/text.hpp"
#include "target/targets.hpp"
#include "testing/host/runner.hpp"
#include "testing/suites/outside_program.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t judged_output_size = std::size_t{64} << 20;
constexpr std::size_t shown_output_size = 32768;

struct Program {
  Command command(const Environment& environment, const Words& arguments,
                  const std::string& test) const {
    Command result = {words, environment.deployment};
    result.words.front() = environment.deployment / words.front();
    for (const std::string& word : arguments)
      result.words.push_back(replace_all(word, "{test}", test));
    return result;
  }

  // Many such programs exit with 0 whatever happens, even if they know no test of that name.
  Outcome run(const Bench& bench, const std::string& test) const {
    RunResult result = run_on_device(command(bench.environment, run_arguments, test), bench,
                                     bench.timeout, judged_output_size);
    std::string fault;
    if (!fail_text.empty() && contains(result.output, fail_text))
      fault = "the program printed " + in_quotes(fail_text);
    else if (!result.ok())
      fault = "the program ended with " + result.status.text();
    else if (!contains(result.output, pass_text))
      fault = "the program did not print " + in_quotes(pass_text);
    result.output.erase(0,
                        result.output.size() - std::min(result.output.size(), shown_output_size));
    if (const auto abnormal = abnormal_end(result, bench.timeout))
      return *abnormal;
    return {fault.empty() ? Status::pass : Status::fail, fault, std::move(result.output)};
  }

  Words words;
  Words run_arguments;
  std::string pass_text;
  std::string fail_text;
};

// Banners, headings and summaries surround the names.
bool is_name(std::string_view line) {
  return std::none_of(line.begin(), line.end(), is_space) && !line.ends_with(':') &&
         std::any_of(line.begin(), line.end(), [](unsigned char c) { return std::isalnum(c); });
}

std::set<std::string> listed_names(const Command& command, const Environment& environment) {
  const RunResult listing = run_in(environment, command, {.timeout = Seconds(120)});
  const std::string text = replace_all(listing.output, "\r", "");
  std::set<std::string> names;
  for (const std::string_view line : split(text, '\n'))
    if (is_name(line))
      names.emplace(line);
  if (!listing.ok() || names.empty())
    throw Error(in_quotes(command.text()) + " lists no tests")
        .because(
            std::string(trim("it ended with " + listing.status.text() + "\n" + listing.errors)));
  return names;
}

} // namespace

std::vector<TestGroup> deployed_tests(const TomlTable& table, const Environment& environment) {
  table.allow_only({"command", "list", "run", "pass", "fail"});
  const Program program = {table.strings("command"), table.strings("run"),
                           table.string("pass").value_or(""), table.string("fail").value_or("")};
  if (program.words.empty())
    throw table.error("command", "a suite needs `command`, a deployed program and its arguments");
  if (table.has("list") != contains(join(program.run_arguments, " "), "{test}"))
    throw table.error("run", "`list` goes with a `run` that has `{test}` for a test's name");
  if (environment.deployment.empty())
    throw Error("a deployed suite does not go with `--no-deploy`");

  const std::set<std::string> names =
      table.has("list")
          ? listed_names(program.command(environment, table.strings("list"), ""), environment)
          : std::set<std::string>{fs::path(program.words.front()).filename()};
  std::vector<TestGroup> groups;
  groups.reserve(names.size());
  for (const std::string& name : names)
    groups.push_back(sole_device_test(name, "", [program, name](const Bench& bench) {
      return failing_if_lost([&] { return program.run(bench, name); });
    }));
  return groups;
}

} // namespace clforge::runner
