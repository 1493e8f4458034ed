#include "doctor/report.hpp"

#include "base/text.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace clforge::doctor {
namespace {

// Errors come first.
std::vector<Problem> sorted(const std::vector<Problem>& problems) {
  std::vector<Problem> ordered;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note})
    std::copy_if(problems.begin(), problems.end(), std::back_inserter(ordered),
                 [&](const Problem& problem) { return problem.severity == severity; });
  return ordered;
}

// A command stands on a line of its own, so that it can be copied.
Finding finding_of(const Problem& problem) {
  std::vector<std::string> hints;
  hints.reserve(problem.remedies.size());
  for (const Remedy& remedy : problem.remedies)
    hints.push_back(remedy.command.empty() ? remedy.text : remedy.text + ":\n  " + remedy.command);
  return {.kind = problem.link,
          .severity = problem.severity,
          .message = problem.message,
          .rule = problem.cause,
          .cause = problem.detail,
          .hint = join(hints, "\n")};
}

std::string status_name(Step::Status status) {
  return status == Step::Status::ok ? "ok" : status == Step::Status::broken ? "broken" : "idle";
}

std::string line_of(const Step& step, bool colour) {
  std::string text = step.subject + (step.detail.empty() ? "" : ": " + step.detail);
  // Names come from files and drivers.
  std::replace_if(text.begin(), text.end(), [](unsigned char c) { return std::iscntrl(c); }, '?');
  const std::string status = fmt::format("{:<6}", status_name(step.status));
  const Style style = step.status == Step::Status::ok       ? Style::green
                      : step.status == Step::Status::broken ? Style::red
                                                            : Style::dim;
  return fmt::format("{}  {:<9}  {}\n", colour ? styled(status, style) : status, step.link, text);
}

} // namespace

void Report::append(const Report& more) {
  steps.insert(steps.end(), more.steps.begin(), more.steps.end());
  problems.insert(problems.end(), more.problems.begin(), more.problems.end());
}

bool Report::has_errors() const {
  return std::any_of(problems.begin(), problems.end(),
                     [](const Problem& problem) { return problem.severity == Severity::error; });
}

std::string Report::text(bool colour) const {
  std::string text;
  for (const Step& step : steps)
    text += line_of(step, colour);
  std::vector<Finding> findings;
  for (const Problem& problem : sorted(problems))
    text += "\n" + finding_text(findings.emplace_back(finding_of(problem)), colour);
  const std::size_t warnings = count_of(findings, Severity::warning);
  return fmt::format("{}{}{}{}.\n", text, findings.empty() ? "" : "\n",
                     has_errors() ? "Found " + counted(count_of(findings, Severity::error), "error")
                                  : "OpenCL works",
                     warnings == 0 ? "" : ", with " + counted(warnings, "warning"));
}

std::string Report::json() const {
  nlohmann::json chain = nlohmann::json::array();
  for (const Step& step : steps)
    chain.push_back({{"link", step.link},
                     {"status", status_name(step.status)},
                     {"subject", step.subject},
                     {"detail", step.detail}});
  nlohmann::json findings = nlohmann::json::array();
  for (const Problem& problem : sorted(problems)) {
    nlohmann::json& commands = findings.emplace_back(finding_of(problem))["commands"];
    commands = nlohmann::json::array();
    for (const Remedy& remedy : problem.remedies)
      if (!remedy.command.empty())
        commands.push_back(remedy.command);
  }
  return json_text({{"format", 1}, {"chain", chain}, {"findings", findings}});
}

} // namespace clforge::doctor
