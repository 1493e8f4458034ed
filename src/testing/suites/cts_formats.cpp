#include "testing/suites/cts_formats.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "support/json.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace clforge::runner::cts {
namespace {

// Spreadsheets quote fields, and pad short rows with empty ones.
std::vector<std::string> fields_of(std::string_view line) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"')
      quoted = !quoted;
    else if (c == ',' && !quoted)
      fields.emplace_back();
    else
      fields.back() += c;
  }
  for (std::string& field : fields)
    field = std::string(trim(field));
  std::erase(fields, "");
  return fields;
}

bool is_name(std::string_view word) {
  return !word.empty() && std::all_of(word.begin(), word.end(),
                                      [](unsigned char c) { return std::isalnum(c) || c == '_'; });
}

// Each sub-test's word, or none if the file is not there.
std::map<std::string, std::string> read_results(const fs::path& file) {
  if (!is_file(file))
    return {};
  try {
    return read_json_file(file).at("results").get<std::map<std::string, std::string>>();
  } catch (const nlohmann::json::exception& error) {
    throw Error("its results file has an unknown form").because(error.what());
  }
}

} // namespace

std::vector<Row> parse_list(std::string_view text, std::string_view name) {
  const std::map<std::string, std::string> device_types = {
      {"cl_device_type_cpu", "cpu"},
      {"cl_device_type_gpu", "gpu"},
      {"cl_device_type_accelerator", "accelerator"},
      {"cl_device_type_default", ""},
      {"cl_device_type_all", ""}};
  std::vector<Row> rows;
  std::map<std::string, unsigned> uses;
  std::set<std::string> titles;
  unsigned number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::vector<std::string> fields = fields_of(line);
    if (fields.empty() || fields.front().starts_with('#'))
      continue;
    const auto type = device_types.find(lower(fields.front()));
    if (fields.size() != (type == device_types.end() ? 2 : 3))
      throw Error(fmt::format("{}:{}: `{}` is no row of a CTS list", name, number,
                              trim(line).substr(0, 60)))
          .hint("write `TITLE,PROGRAM ARGUMENT...` with a comma, and perhaps "
                "`CL_DEVICE_TYPE_CPU,` before it");
    const std::vector<std::string> command = words(fields.back());
    const std::string& given = fields[fields.size() - 2];
    std::string title = given;
    for (unsigned& use = uses[given]; !titles.insert(title).second;)
      title = fmt::format("{} #{}", given, ++use + 1);
    rows.push_back({type == device_types.end() ? "" : type->second,
                    title,
                    command.front(),
                    {command.begin() + 1, command.end()}});
  }
  return rows;
}

std::vector<std::string> listed_sub_tests(std::string_view help) {
  const std::vector<std::string_view> lines = split(help, '\n');
  auto line = std::find_if(lines.begin(), lines.end(),
                           [](std::string_view each) { return trim(each) == "Test names:"; });
  std::vector<std::string> names;
  if (line == lines.end())
    return {};
  for (++line; line != lines.end() && line->starts_with('\t'); ++line) {
    if (!is_name(trim(*line)))
      return {};
    names.emplace_back(trim(*line));
  }
  return names;
}

Plan plan_row(const std::vector<std::string>& arguments, const std::vector<std::string>& listed) {
  Plan plan;
  std::vector<std::string> patterns;
  for (const std::string& argument : arguments) {
    const std::string pattern = argument == "all" ? "*" : argument;
    const bool selects = std::any_of(listed.begin(), listed.end(), [&](const std::string& name) {
      return matches_pattern(name, pattern);
    });
    if (!selects && contains(pattern, "*"))
      return {{}, arguments}; // The program will say what is wrong with it.
    (selects ? patterns : plan.options).push_back(pattern);
  }
  for (const std::string& name : listed)
    if (patterns.empty() ||
        std::any_of(patterns.begin(), patterns.end(),
                    [&](const std::string& pattern) { return matches_pattern(name, pattern); }))
      plan.sub_tests.push_back(name);
  return plan;
}

Outcome judge(const RunResult& result, const fs::path& results_file, const std::string& sub_test) {
  const auto outcome = [&](Status status, std::string message) {
    return Outcome{status, std::move(message), result.output};
  };
  std::map<std::string, std::string> results;
  try {
    results = read_results(results_file);
  } catch (const Error& error) {
    return outcome(Status::fail, error.what());
  }
  // A program that stops before its first test gives one word for all, asked for or not.
  if (!sub_test.empty())
    std::erase_if(results, [&](const auto& entry) { return entry.first != sub_test; });

  std::vector<std::string> failed;
  bool passed = false;
  for (const auto& [name, word] : results) {
    passed = passed || word == "pass";
    if (word != "pass" && word != "skip")
      failed.push_back(name);
  }
  if (!failed.empty())
    return outcome(Status::fail, "the CTS failed " + join(failed, ", "));
  if (!result.status.ok())
    return outcome(Status::fail, "the program ended with " + result.status.text());
  if (contains(result.output, "FAILED"))
    return outcome(Status::fail, "the program printed `FAILED`");
  if (passed)
    return {};
  if (!results.empty() || contains(result.output, "Test skipped while initialization"))
    return outcome(Status::skip, "the CTS skips it on this device");
  return outcome(Status::fail, "the program wrote no result for it");
}

} // namespace clforge::runner::cts
