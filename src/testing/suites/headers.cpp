// The `headers` suite: every header alone, and the specification's tables, compiled as C and as C++
// for each version of the API.

#include "base/text.hpp"
#include "support/installation.hpp"
#include "support/toml_table.hpp"
#include "testing/host/builder.hpp"
#include "testing/suites/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

using Stage = HostBuilder::Stage;

struct Dialect {
  std::string language;
  int api;
};

std::vector<Dialect> dialects(bool with_c) {
  std::vector<Dialect> all;
  for (const std::string language : {"c", "c++"})
    for (const int api : {100, 110, 120, 200, 210, 220, 300})
      if (with_c || language != "c")
        all.push_back({language, api});
  return all;
}

// A group with one test a dialect.
TestGroup group_over(std::string name, std::vector<Dialect> all,
                     std::function<Outcome(const Bench&, const Dialect&)> test) {
  TestGroup group = {std::move(name)};
  for (const Dialect& dialect : all)
    group.labels.push_back(fmt::format("{} {}", dialect.language, version_text(dialect.api)));
  group.run = [all = std::move(all), test = std::move(test)](const Bench& bench, const auto& chosen,
                                                             const TestGroup::Report& report) {
    for (const std::size_t i : chosen) {
      const auto skip = beyond_environment(all[i].api, bench.environment);
      report(i, skip ? *skip : test(bench, all[i]));
    }
  };
  return group;
}

Outcome compile(const Bench& bench, const fs::path& file, const Dialect& dialect,
                const std::string& standard) {
  const auto build =
      bench.host.build({{file}, file.parent_path(), dialect.language, standard, dialect.api},
                       HostBuilder::Goal::syntax, compiler_limit(bench));
  return {build.stage == Stage::done    ? Status::pass
          : build.stage == Stage::broke ? Status::crash
                                        : Status::fail,
          build.log};
}

bool can_include(const std::string& name, const Bench& bench, const Dialect& dialect) {
  const fs::path file = bench.host.write_source("probe.c", fmt::format("#include <{}>\n", name));
  return compile(bench, file, dialect, "").status == Status::pass;
}

// Where an environment names no folder, only its compiler knows which it uses.
std::set<std::string> headers_of(const Environment& environment) {
  std::set<fs::path> folders;
  for (const fs::path& root : environment.headers)
    folders.insert(root / "CL");
  if (folders.empty()) {
    HostBuilder host(environment);
    const fs::path probe = host.write_source("probe.c", "#include <CL/cl.h>\n");
    host.build({{probe}, probe.parent_path()}, HostBuilder::Goal::syntax, Seconds(60));
    const EnvironmentUse use = host.use();
    for (const std::string& header : use.headers)
      folders.insert(fs::path(header).parent_path());
  }
  std::set<std::string> names;
  for (const fs::path& folder : folders)
    for (const fs::path& file : fs::directory_iterator(folder))
      if ((file.extension() == ".h" || file.extension() == ".hpp") &&
          !file.filename().native().starts_with('.'))
        names.insert(file.filename());
  return names;
}

struct KnownFault {
  int below_api;
  std::string error;
  std::string reason;

  bool explains(const std::string& log, const Dialect& dialect) const {
    std::vector<std::string_view> errors = split(log, '\n');
    std::erase_if(errors, [](std::string_view line) { return !contains(line, "error: "); });
    return dialect.api < below_api && !errors.empty() &&
           std::all_of(
               errors.begin(), errors.end(),
               [&](std::string_view line) { return contains(line, error); });
  }
};

// An environment that pulls its headers has other ones on each target.
std::string header_set_of(const Environment& environment) {
  return environment.target_headers.empty() ? environment.name : environment.label();
}

struct Header {
  std::string name;
  bool is_required = false;
  std::map<std::string, std::string> platform_sdks; // By the header of theirs that it includes.
  std::set<std::string> environments;               // Those that have it.
  std::vector<KnownFault> faults;
};

// The oldest standards that Khronos's headers support. The second include tries the guard.
Outcome compile_alone(const Header& header, const Bench& bench, const Dialect& dialect) {
  if (!header.is_required && !header.environments.contains(header_set_of(bench.environment)))
    return {Status::skip, "the environment does not have this optional header"};
  const fs::path file = bench.host.write_source(
      "alone.c", fmt::format("#include <CL/{0}>\n#include <CL/{0}>\n", header.name));
  Outcome outcome = compile(bench, file, dialect, dialect.language == "c" ? "c99" : "c++11");
  for (const auto& [needed, sdk] : header.platform_sdks)
    if (outcome.status == Status::fail && !can_include(needed, bench, dialect))
      return {Status::skip, fmt::format("it needs {}, and <{}> is absent", sdk, needed)};
  // So that dialects which fail alike are shown as one.
  outcome.message = replace_all(outcome.message, file.native(), "alone.c");
  for (const KnownFault& fault : header.faults)
    if (outcome.status == Status::fail && fault.explains(outcome.message, dialect))
      return {Status::xfail, fault.reason + "\n" + outcome.message};
  return outcome;
}

} // namespace

std::vector<TestGroup> header_tests(const SuiteSettings& settings) {
  const fs::path folder = installed_data("suites/headers");
  const TomlTable table = TomlTable::read(folder / "headers.toml");
  table.format(1);
  std::map<std::string, Header> headers;
  for (const std::string& name : table.strings("required"))
    headers[name].is_required = true;
  for (const Environment& environment : settings.environments)
    for (const std::string& name : headers_of(environment))
      headers[name].environments.insert(header_set_of(environment));
  for (const TomlTable& fault : table.tables("fault"))
    for (const std::string& name : fault.strings("headers"))
      if (headers.contains(name))
        headers[name].faults.push_back({parse_version(fault.required_string("below")),
                                        fault.required_string("error"),
                                        fault.required_string("reason")});

  std::vector<TestGroup> groups;
  for (auto& entry : headers) {
    Header& header = entry.second;
    header.name = entry.first;
    header.platform_sdks = table.table("platform").string_map(header.name);
    const bool is_c = header.name.ends_with(".h");
    groups.push_back(
        group_over("CL/" + header.name, dialects(is_c), std::bind_front(compile_alone, header)));
    groups.back().weight = is_c ? 1 : 100;
  }
  for (const std::string& name : table.strings("tables"))
    groups.push_back(group_over(name, dialects(true),
                                [file = folder / name](const Bench& bench, const Dialect& dialect) {
                                  return compile(bench, file, dialect, "");
                                }));
  return groups;
}

} // namespace clforge::runner
