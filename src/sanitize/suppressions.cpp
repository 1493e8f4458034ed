#include "sanitize/suppressions.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "support/suggestion.hpp"
#include "support/toml_table.hpp"
#include "testing/format/expected_findings.hpp"

#include <algorithm>

namespace clforge::sanitize {

void Suppressions::read(const fs::path& file) {
  const TomlTable root = TomlTable::read(file);
  root.format(1);
  root.allow_only({"format", "suppress"});
  const std::vector<std::string> kinds = runner::finding_kinds();
  for (const TomlTable& table : root.tables("suppress")) {
    table.allow_only({"kind", "file", "line", "function", "message", "reason"});
    const std::string kind = lower(table.required_string("kind"));
    if (kind != "*" && std::count(kinds.begin(), kinds.end(), kind) == 0)
      throw table.error("kind", in_quotes(kind) + " is no kind of finding")
          .hint(suggestion(kind, kinds));
    if (table.has("line") && !table.has("file"))
      throw table.error("line", "`line` needs `file`");
    rules_.push_back({kind, table.string("file"), table.integer("line"), table.string("function"),
                      table.string("message"),
                      table.error("kind", "this suppression matched nothing").message()});
  }
}

// A file's name may start at any folder of its path. A race is at both of its sides.
bool Suppressions::Rule::covers(const Finding& finding) const {
  const auto is_at = [&](const Location& location) {
    const std::string path = "/" + (fs::current_path() / location.file).lexically_normal().string();
    return matches_pattern(path, "*/" + fs::path(*file).lexically_normal().string()) &&
           (!line || *line == location.line);
  };
  const auto is_in = [&](const Finding::Frame& frame) {
    return matches_pattern(frame.function.substr(0, frame.function.find('(')), *function);
  };
  const bool has_two_sides = finding.kind.ends_with("-race") && !finding.related.empty();
  return (kind == "*" || kind == finding.kind) &&
         (!file || is_at(finding.location) ||
          (has_two_sides && is_at(finding.related.front().location))) &&
         (!function || std::any_of(finding.stack.begin(), finding.stack.end(), is_in)) &&
         (!message || matches_pattern(finding.message, "*" + *message + "*"));
}

bool Suppressions::covers(const Finding& finding) {
  bool is_covered = false;
  for (Rule& rule : rules_)
    if (rule.covers(finding))
      is_covered = rule.was_used = true;
  return is_covered;
}

std::vector<std::string> Suppressions::unused() const {
  std::vector<std::string> notices;
  for (const Rule& rule : rules_)
    if (!rule.was_used)
      notices.push_back(rule.notice);
  return notices;
}

} // namespace clforge::sanitize
