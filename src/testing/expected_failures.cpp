#include "testing/expected_failures.hpp"

#include "base/pattern.hpp"
#include "support/terminal.hpp"
#include "support/toml_table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {

void ExpectedFailures::read(const fs::path& file) {
  const TomlTable root = TomlTable::read(file);
  root.format(1);
  root.allow_only({"format", "failure"});
  for (const TomlTable& table : root.tables("failure")) {
    table.allow_only({"tests", "device", "driver-version", "environment", "reason"});
    if (table.strings("tests").empty())
      throw table.error("tests", "this table needs `tests`, a list of names");
    rules_.push_back(
        {table.strings("tests"), table.string("device").value_or(""),
         table.string("driver-version").value_or(""), table.string("environment").value_or(""),
         table.string("reason").value_or("it is listed as expected"), display_path(file)});
  }
}

// A name may start at any folder of the test's path, and one without `::` covers the whole file.
bool ExpectedFailures::Rule::covers(const Result& result) const {
  if (!environment.empty() && environment != result.environment)
    return false;
  if (!device.empty() && !result.is_on(device))
    return false;
  if (!driver_version.empty() &&
      (result.device.empty() || !matches_pattern(result.driver_version, driver_version)))
    return false;
  const std::string id = "/" + result.id;
  return std::any_of(tests.begin(), tests.end(), [&](const std::string& name) {
    return matches_pattern(id, "*/" + name) || matches_pattern(id, "*/" + name + "::*");
  });
}

void ExpectedFailures::apply(Result& result) const {
  const auto rule = std::find_if(rules_.begin(), rules_.end(),
                                 [&](const Rule& each) { return each.covers(result); });
  if (rule == rules_.end() || result.status == Status::skip || result.is_malformed)
    return;
  if (result.status == Status::pass) {
    result.status = Status::fail;
    result.message = fmt::format("unexpected pass: `{}` lists this test as failing ({})\n"
                                 "hint: if the fault is mended, take it off that list",
                                 rule->file, rule->reason);
  } else {
    result.status = Status::xfail;
    result.message = rule->reason + "\n" + result.message;
  }
}

} // namespace clforge::runner
