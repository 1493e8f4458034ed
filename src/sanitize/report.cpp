#include "sanitize/report.hpp"

#include "base/text.hpp"
#include "support/installation.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace clforge::sanitize {

using device::report::Milestone;

std::string summary_text(const Observations& seen, const ExitStatus& status) {
  std::string text;
  for (const std::string& notice : seen.unused_suppressions)
    text += "note: " + notice + "\n";
  std::vector<std::string> parts = {
      seen.findings.empty() ? "no findings" : counted(seen.findings.size(), "finding")};
  if (seen.suppressed > 0)
    parts.push_back(fmt::format("{} suppressed", seen.suppressed));
  if (seen.checks.in_kernels())
    parts.push_back(counted(seen.kernels.size(), "kernel") + " checked");
  if (!status.ok())
    parts.push_back("the run ended with " + status.text());
  text += styled("summary:", seen.findings.empty() ? Style::green : Style::red, stderr) + " " +
          join(parts, "; ") + "\n";
  for (const Finding& finding : seen.findings)
    text +=
        fmt::format("  {} at {}, seen {}\n", finding.kind,
                    finding.location.file.empty() ? "an unknown place" : finding.location.text(),
                    counted(finding.count, "time"));
  return text;
}

std::string json_report(const Observations& seen, const ExitStatus& status) {
  nlohmann::json report = findings_json(seen.findings);
  report["format"] = 1;
  report["checks"] = split(seen.checks.text(), ',');
  report["kernels"] = seen.kernels;
  report["suppressed"] = seen.suppressed;
  report[status.signal != 0 ? "signal" : "exit_status"] = status.signal + status.code;
  if (const auto error = why_unchecked(seen, status))
    report["error"] = error->message() + ": " + error->cause();
  return json_text(report);
}

std::string sarif_report(const Observations& seen) {
  return json_text(findings_sarif(seen.findings, version()));
}

std::optional<Error> why_unchecked(const Observations& seen, const ExitStatus& status) {
  const auto reached = [&](const char* milestone) { return seen.milestones.contains(milestone); };
  if (seen.checks == device::Checks() ||
      reached(seen.checks.in_kernels() ? Milestone::kernel_checked : Milestone::device_loaded))
    return std::nullopt;
  Error error(seen.checks.in_kernels() ? "no kernel was checked" : "nothing was checked");
  const std::string end = status.ok() ? "" : ", and the run ended with " + status.text();
  if (reached(Milestone::build_failed))
    return std::move(error).because("a build failed: " +
                                    seen.milestones.at(Milestone::build_failed));
  if (reached(Milestone::program_built))
    return std::move(error).because("a program was built, but no kernel was launched" + end);
  if (reached(Milestone::device_loaded))
    return std::move(error)
        .because("the built-in device was offered, but no program was built on it" + end)
        .hint("if the program wants one type of device, set CLFORGE_DEVICE_TYPE to cpu or gpu");
  return std::move(error)
      .because("no process asked the built-in device for its platform" + end)
      .hint("if the program uses OpenCL, it must keep LD_LIBRARY_PATH and the OCL_ICD_ and "
            "CLFORGE_ variables, and not link a vendor's library directly");
}

} // namespace clforge::sanitize
