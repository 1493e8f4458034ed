#include "testing/report/json_report.hpp"

#include "base/text.hpp"
#include "support/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace clforge::runner {
namespace {

using nlohmann::json;

constexpr int format_version = 1;

Result result_from(const json& saved) {
  const std::string status = saved.at("status");
  const auto known = std::find(status_names.begin(), status_names.end(), status);
  if (known == status_names.end())
    throw Error(in_quotes(status) + " is no status");
  Result result;
  result.status = static_cast<Status>(known - status_names.begin());
  result.message = saved.value("message", "");
  result.output = saved.value("output", "");
  result.name = saved.at("name");
  result.file = saved.value("file", "");
  result.kind = saved.value("kind", "");
  result.environment = saved.at("environment");
  result.device = saved.at("device");
  result.platform = saved.value("platform", "");
  result.device_type = saved.value("device_type", "");
  result.driver = saved.value("driver", "");
  result.driver_version = saved.value("driver_version", "");
  result.findings = saved.value("findings", std::vector<Finding>());
  result.seconds = saved.value("seconds", 0.0);
  if (const std::string target = saved.value("target", ""); target != "local")
    result.target = target;
  return result;
}

Run run_from(const json& saved) {
  if (!saved.contains("results") || !saved["results"].is_array())
    throw Error("it has no list of `results`");
  if (saved.value("format", format_version) != format_version)
    throw Error("it has format " + saved["format"].dump() + ", and this clforge reads format " +
                std::to_string(format_version));
  Run run;
  for (const json& result : saved["results"])
    run.results.push_back(result_from(result));
  for (const json& use : saved.value("environments", json::array()))
    run.environments.push_back({use.at("name"), use.at("headers"), use.at("libraries")});
  run.seconds = saved.value("summary", json::object()).value("seconds", 0.0);
  return run;
}

} // namespace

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
                       {"platform", result.platform},
                       {"device_type", result.device_type},
                       {"driver", result.driver},
                       {"driver_version", result.driver_version},
                       {"status", status_name(result.status)},
                       {"message", result.message},
                       {"findings", result.findings},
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
  return json_text({{"format", format_version},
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
  return json_text({{"format", format_version}, {"tests", std::move(tests)}});
}

Run read_json_report(const fs::path& file) {
  const auto no_run = [&](std::string cause) {
    return Error("cannot read " + in_quotes(file.native()) + " as a test run")
        .because(std::move(cause))
        .hint("`clforge test --json > FILE` saves one");
  };
  const json saved = read_json_file(file);
  try {
    return run_from(saved);
  } catch (const json::exception& error) {
    const std::string text = error.what();
    throw no_run(text.substr(text.find("] ") + 2));
  } catch (const Error& error) {
    throw no_run(error.message());
  }
}

} // namespace clforge::runner
