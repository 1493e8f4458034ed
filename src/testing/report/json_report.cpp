#include "testing/report/json_report.hpp"

#include "support/json.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace clforge::runner {

using nlohmann::json;

std::string json_report(const Run& run) {
  const auto rounded = [](double seconds) { return std::round(seconds * 1e4) / 1e4; };
  json results = json::array();
  for (const Result& result : run.results)
    results.push_back({{"name", result.name},
                       {"file", result.file},
                       {"kind", result.kind},
                       {"environment", result.environment},
                       {"target", result.target.empty() ? "local" : result.target},
                       {"device", result.device},
                       {"status", status_name(result.status)},
                       {"message", result.message},
                       {"output", result.output},
                       {"seconds", rounded(result.seconds)}});
  json environments = json::array();
  for (const EnvironmentUse& use : run.environments)
    environments.push_back(
        {{"name", use.name}, {"headers", use.headers}, {"libraries", use.libraries}});
  json summary = {{"seconds", rounded(run.seconds)}};
  const Tally tally = run.tally();
  for (std::size_t i = 0; i < status_names.size(); ++i)
    summary[status_names.at(i)] = tally.counts.at(i);
  return json_text({{"format", 1},
                    {"results", std::move(results)},
                    {"environments", std::move(environments)},
                    {"summary", std::move(summary)}});
}

std::string json_listing(const std::vector<ChosenGroup>& groups) {
  json tests = json::array();
  for (const auto& [group, chosen] : groups)
    for (const std::size_t test : chosen)
      tests.push_back(
          {{"name", group->name_of(test)}, {"file", group->name}, {"kind", group->kind}});
  return json_text({{"format", 1}, {"tests", std::move(tests)}});
}

} // namespace clforge::runner
