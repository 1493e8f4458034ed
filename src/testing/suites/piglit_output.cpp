#include "testing/suites/piglit_output.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace clforge::runner {

Outcome judge_piglit(RunResult result) {
  std::string verdict;
  std::vector<std::string> faults;
  for (const std::string_view line : split(result.output, '\n')) {
    const std::vector<std::string_view> pieces = split(line, '"');
    if (!line.starts_with("PIGLIT:") || pieces.size() < 5)
      continue;
    const std::string_view said = pieces[pieces.size() - 2];
    if (pieces[1] == "result")
      verdict = said;
    else if (pieces[1] == "subtest" && said != "pass" && said != "skip")
      faults.push_back(fmt::format("sub-test `{}`: {}", pieces[3], said));
  }
  if (verdict.empty() || (!result.status.ok() && verdict != "fail"))
    faults.push_back(fmt::format("the program ended with {}{}", result.status.text(),
                                 verdict.empty() ? " and gave no result" : ""));
  else if (verdict != "pass" && verdict != "skip")
    faults.push_back(fmt::format("piglit's result is `{}`", verdict));
  if (!faults.empty())
    return {Status::fail, join(faults, "\n"), std::move(result.output)};
  if (verdict == "skip")
    return {Status::skip, "piglit's result is `skip`", std::move(result.output)};
  return {};
}

} // namespace clforge::runner
