#include "testing/suites/suites.hpp"

#include "support/installation.hpp"
#include "support/suggestion.hpp"
#include "testing/suites/deployed.hpp"
#include "testing/suites/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

struct Suite {
  const char* name;
  std::vector<TestGroup> (*tests)(const SuiteSettings&);
  const char* notice = "";
};

constexpr std::array suites = {
    Suite{"headers", header_tests}, Suite{"link", link_tests},
    Suite{"runtime", runtime_tests,
          "note: `runtime` is clforge's own quick check; passing it is no Khronos certification\n"},
    Suite{"piglit", piglit_tests},
    Suite{"cts", cts_tests,
          "note: these results are no conformance submission; Khronos has its own procedure\n"}};

// Keeps the shipped list of faults from covering a user's file of the same name.
constexpr std::string_view id_prefix = "@suite/";

bool is_among(const Suite& suite, const std::vector<std::string>& names) {
  return std::count(names.begin(), names.end(), suite.name) > 0;
}

std::vector<std::string> names_with(const TomlTable& deployed) {
  std::vector<std::string> names = suite_names();
  for (const std::string& name : deployed.keys()) {
    if (std::count(names.begin(), names.end(), name) > 0)
      throw deployed.error(name, fmt::format("clforge has a suite `{}` of its own", name));
    names.push_back(name);
  }
  return names;
}

} // namespace

std::vector<std::string> suite_names() {
  std::vector<std::string> names;
  names.reserve(suites.size());
  for (const Suite& suite : suites)
    names.emplace_back(suite.name);
  return names;
}

std::vector<TestGroup> suite_tests(const std::vector<std::string>& names,
                                   const SuiteSettings& settings) {
  const std::vector<std::string> known = names_with(settings.deployed);
  for (const std::string& name : names)
    if (std::count(known.begin(), known.end(), name) == 0)
      throw Error(fmt::format("there is no suite `{}`", name)).hint(suggestion(name, known));
  if ((settings.resume || !settings.cts_list.empty()) &&
      std::count(names.begin(), names.end(), "cts") == 0)
    throw Error("`--resume` and `--cts-list` apply only to the CTS").hint("add `--suite cts`");

  std::vector<TestGroup> groups;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const std::string& name = known[i];
    if (std::count(names.begin(), names.end(), name) == 0)
      continue;
    for (TestGroup& group : i < suites.size() ? suites.at(i).tests(settings)
                                              : deployed_tests(settings.deployed.table(name),
                                                               settings.environments.front())) {
      group.name = fmt::format("{}/{}", name, group.name);
      group.id = std::string(id_prefix) + group.name;
      group.kind = name;
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

std::vector<std::string> suites_holding(const std::set<std::string>& test_ids,
                                        const TomlTable& deployed) {
  std::vector<std::string> names = names_with(deployed);
  std::erase_if(names, [&](const std::string& name) {
    const std::string start = fmt::format("{}{}/", id_prefix, name);
    const auto next = test_ids.lower_bound(start);
    return next == test_ids.end() || !next->starts_with(start);
  });
  return names;
}

std::string suite_notice(const std::vector<std::string>& names) {
  std::string text;
  for (const Suite& suite : suites)
    if (is_among(suite, names))
      text += suite.notice;
  return text;
}

fs::path known_faults_file() {
  return installed_data("suites/known-faults.toml");
}

std::optional<Outcome> beyond_environment(int api, const Environment& environment) {
  if (api <= environment.api)
    return std::nullopt;
  return {{Status::skip,
           fmt::format("the environment is for OpenCL {}", version_text(environment.api))}};
}

Seconds compiler_limit(const Bench& bench) {
  return std::max(bench.timeout, Seconds(60));
}

} // namespace clforge::runner
