#include "compiler/checker.hpp"

#include "base/text.hpp"
#include "compiler/build_options.hpp"
#include "compiler/check_cache.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace clforge::compiler {
namespace {

std::vector<Outcome> outcomes_of(std::vector<Job> jobs, const CheckSettings& settings) {
  const auto cache = settings.use_cache ? CheckCache::open() : std::nullopt;
  FileStates files;
  std::vector<Outcome> outcomes(jobs.size());
  std::vector<std::string> keys(jobs.size());
  std::vector<std::pair<std::uintmax_t, std::size_t>> by_size;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    keys[i] = cache ? cache->key_of(jobs[i]) : "";
    std::optional<Outcome> last = cache ? cache->last(keys[i]) : std::nullopt;
    if (last && files.match(last->report.dependencies)) {
      outcomes[i] = std::move(*last);
      continue;
    }
    if (last)
      jobs[i].plain_bodies = std::move(last->report.plain_bodies);
    std::error_code ignored;
    by_size.emplace_back(fs::file_size(jobs[i].request.name, ignored), i);
  }

  std::sort(by_size.rbegin(), by_size.rend()); // A large file started last would end alone.
  std::vector<const Job*> pending;
  pending.reserve(by_size.size());
  for (const auto& [size, index] : by_size)
    pending.push_back(&jobs[index]);
  std::vector<Outcome> fresh = run_jobs(pending, settings.threads);
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    const std::size_t index = by_size[i].second;
    if (cache)
      cache->store(keys[index], fresh[i]);
    outcomes[index] = std::move(fresh[i]);
  }
  return outcomes;
}

// Adds what a linker would say of these units to their reports.
void link(std::span<Outcome> units) {
  if (std::any_of(units.begin(), units.end(), [](const Outcome& one) { return !one.report.ok(); }))
    return;
  std::map<std::string, const Symbol*> definitions;
  for (Outcome& unit : units)
    for (const Symbol& symbol : unit.report.symbols)
      if (symbol.defined)
        if (const auto [first, is_new] =
                definitions.emplace(symbol.name + symbol.signature, &symbol);
            !is_new && units.size() > 1)
          unit.report.findings.push_back(
              {.kind = compile_error_kind,
               .message = in_quotes(symbol.name) + " is defined in two files of the program",
               .location = symbol.location,
               .hint = "make it `static`, or keep one definition",
               .related = {{first->second->location, "the other definition is here"}}});
  for (Outcome& unit : units)
    for (const Symbol& symbol : unit.report.symbols)
      if (!symbol.defined && !definitions.contains(symbol.name + symbol.signature))
        unit.report.findings.push_back(
            {.kind = compile_error_kind,
             .message = in_quotes(symbol.name) + " is called, but the program does not define it",
             .location = symbol.location,
             .hint = "if another file defines it, check them together with --join or --link"});
}

bool has(const std::vector<std::string>& list, const std::string& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

} // namespace

Request request_for(const Input& input, std::vector<std::string> options,
                    const DeviceProfile& profile) {
  if (input.is_cxx && !BuildOptions::parse(options).language.is_cxx)
    options.emplace_back("-cl-std=CLC++2021");
  return {
      .name = input.name, .text = input.text, .options = std::move(options), .profile = profile};
}

CheckResult check_inputs(const std::vector<Input>& inputs, CheckSettings settings) {
  BuildOptions::parse(settings.options);
  if (settings.profiles.empty())
    settings.profiles = load_profiles(default_profile);
  std::vector<Job> jobs;
  for (const NamedProfile& named : settings.profiles)
    for (const Input& input : inputs)
      jobs.push_back({request_for(input, settings.options, named.profile)});
  std::vector<Outcome> outcomes = outcomes_of(std::move(jobs), settings);
  const std::size_t program_size = settings.link ? inputs.size() : 1;
  for (std::size_t i = 0; i < outcomes.size(); i += program_size)
    link(std::span(outcomes).subspan(i, program_size));

  CheckResult result;
  std::map<std::string, std::size_t> places;
  std::set<std::string> paths;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    for (std::size_t profile = 0; profile < settings.profiles.size(); ++profile) {
      const std::string& name = settings.profiles[profile].name;
      Outcome& outcome = outcomes[profile * inputs.size() + input];
      Report& report = outcome.report;
      result.crashed |= outcome.crashed;
      if (!report.ok() && !has(result.refusing_profiles, name))
        result.refusing_profiles.push_back(name);
      for (Dependency& dependency : report.dependencies)
        if (paths.insert(dependency.path).second)
          result.dependencies.push_back(std::move(dependency));
      for (Finding& finding : report.findings) {
        if (finding.severity == Severity::warning && has(settings.allowed, finding.rule))
          continue;
        const auto [place, is_new] =
            places.emplace(finding.location.text() + finding.message, result.findings.size());
        if (is_new)
          result.findings.push_back(std::move(finding));
        if (auto& names = result.findings[place->second].profiles;
            settings.profiles.size() > 1 && !has(names, name))
          names.push_back(name);
      }
    }
  }
  return result;
}

} // namespace clforge::compiler
