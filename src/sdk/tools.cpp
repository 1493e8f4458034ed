#include "sdk/tools.hpp"

#include "base/text.hpp"
#include "sdk/versions.hpp"
#include "support/installation.hpp"
#include "support/toml_table.hpp"

#include <fmt/core.h>

namespace clforge::sdk {
namespace {

// Why a tool will not do; empty if it will.
std::string fault_of(const std::string& need, const TomlTable& tool,
                     const std::string& search_path) {
  const std::string name = tool_name(need);
  const std::string oldest = contains(need, ">=") ? need.substr(need.find(">=") + 2) : "";
  const auto probe = tool.has("probe") ? tool.strings("probe") : words(name + " --version");
  if (!find_program(tool.has("probe") ? probe.at(0) : name, search_path))
    return "is missing";
  if (oldest.empty() && !tool.has("probe"))
    return "";
  const RunResult answer = run({.words = probe, .variables = {{"PATH", search_path}}},
                               {.timeout = Seconds(60), .merge_errors = true});
  if (!answer.ok())
    return "is missing or does not run";
  if (first_version(answer.output) < first_version(oldest))
    return fmt::format("is too old ({}; {} is needed)", trim(split(answer.output, '\n').front()),
                       trim(oldest));
  return "";
}

} // namespace

std::string tool_name(std::string_view need) {
  return std::string(trim(need.substr(0, need.find(">="))));
}

void check_tools(const ToolNeeds& needs, const std::string& search_path) {
  const TomlTable known = TomlTable::read(installed_data("sdk/tools.toml")).table("tool");
  std::vector<std::string> faults;
  std::set<std::string> packages;
  std::set<std::string> components;
  for (const auto& [need, users] : needs) {
    const std::string name = tool_name(need);
    const TomlTable tool = known.table(fs::path(name).filename().native());
    const std::string fault = fault_of(need, tool, search_path);
    if (fault.empty())
      continue;
    faults.push_back(
        fmt::format("`{}` {}, for {}", name, fault, join({users.begin(), users.end()}, ", ")));
    if (const auto package = tool.string("debian"))
      packages.insert(*package);
    if (const auto component = tool.string("component"))
      components.insert(*component);
  }
  if (faults.empty())
    return;

  std::string hint = "install what is named and put it on PATH";
  if (!packages.empty())
    hint += "; on Debian, `apt install " + join({packages.begin(), packages.end()}, " ") + "`";
  if (!components.empty())
    hint += "; without root, first run `clforge sdk install " +
            join({components.begin(), components.end()}, " ") + "`";
  throw Error("cannot start to build").because(join(faults, "\n         ")).hint(hint);
}

std::string output_of(const Command& command, const std::string& failure, const char* hint) {
  if (!find_program(command.words.at(0)))
    check_tools({{command.words[0], {"fetching sources"}}}, environment_variable("PATH"));
  RunResult result = run(command, {.may_prompt = true});
  if (!result.ok())
    throw Error(failure)
        .because(result.errors.empty() ? result.status.text() : std::string(trim(result.errors)))
        .hint(contains(result.errors, "No space left") ? "`clforge sdk gc` deletes what no SDK uses"
                                                       : hint);
  return std::move(result.output);
}

} // namespace clforge::sdk
