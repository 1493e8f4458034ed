#include "testing/report/changes_report.hpp"

#include "base/text.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>

namespace clforge::runner {
namespace {

using nlohmann::json;

struct KindNames {
  ChangeKind kind;
  const char* key;
  const char* heading;
};

constexpr std::array<KindNames, 5> kinds = {
    {{ChangeKind::broken, "broken", "Broken"},
     {ChangeKind::new_failure, "new-failure", "New failures"},
     {ChangeKind::lost, "lost", "Lost"},
     {ChangeKind::fixed, "fixed", "Fixed"},
     {ChangeKind::other, "other", "Other changes"}}};

const Result& latest(const Change& change) {
  return change.after ? *change.after : *change.before;
}

std::string status_of(const Result* result) {
  return result ? status_name(result->status) : "absent";
}

// The later message's first line, without the folders of a suite's file, which would fill it.
std::string_view reason_for(const Change& change) {
  std::string_view line = change.after ? split(change.after->message, '\n').front() : "";
  if (line.starts_with('/'))
    line.remove_prefix(line.rfind('/', line.find(':')) + 1);
  return line;
}

std::string entries_text(const std::vector<const Change*>& changes) {
  std::vector<std::vector<const Change*>> sets;
  std::map<std::string, std::size_t> places;
  const auto step = [](const Change& change) {
    return fmt::format("{:>7} -> {:<7}", status_of(change.before), status_of(change.after));
  };
  for (const Change* change : changes) {
    const std::string key =
        fmt::format("{}{}\n{}", step(*change), reason_for(*change), latest(*change).file);
    const std::size_t place = places.try_emplace(key, sets.size()).first->second;
    sets.resize(places.size());
    sets[place].push_back(change);
  }
  std::string text;
  for (const auto& set : sets) {
    const Change& first = *set.front();
    text += fmt::format("  {} {}{}\n{}", step(first), latest(first).name,
                        set.size() > 1 ? fmt::format(" (and {} more of this file)", set.size() - 1)
                                       : "",
                        indented(reason_for(first), std::string(23, ' ')));
  }
  return text;
}

json side_json(const Result* result) {
  return result ? json{{"status", status_name(result->status)}, {"message", result->message}}
                : json();
}

} // namespace

std::string comparison_text(const Comparison& comparison) {
  std::string text;
  std::vector<std::vector<std::string>> rows = {
      {"BEFORE", "AFTER", "BROKEN", "NEW FAILURES", "LOST", "FIXED", "OTHER", "SAME"}};
  for (const ColumnChanges& column : comparison.columns) {
    const std::string before = column.before.empty() ? "(absent)" : column.before;
    const std::string after = column.after.empty() ? "(absent)" : column.after;
    std::vector<std::string>& row = rows.emplace_back(std::vector{before, after});
    for (const KindNames& names : kinds) {
      std::vector<const Change*> changes;
      for (const Change& change : column.changes)
        if (change.kind == names.kind)
          changes.push_back(&change);
      row.push_back(std::to_string(changes.size()));
      if (!changes.empty())
        text += fmt::format(
            "{}  {}\n{}\n",
            styled(names.heading, comparison.is_regression(names.kind) ? Style::red : Style::bold),
            styled(fmt::format("[{}]", before == after ? after : join({before, after}, " -> ")),
                   Style::dim),
            entries_text(changes));
    }
    row.push_back(std::to_string(column.unchanged));
  }
  const std::size_t regressions = comparison.regressions();
  return fmt::format("{}{}\n{}\n", text, table_text(rows),
                     regressions > 0 ? styled(counted(regressions, "regression"), Style::red)
                                     : styled("no regressions", Style::green));
}

std::string comparison_json(const Comparison& comparison) {
  json columns = json::array();
  for (const ColumnChanges& column : comparison.columns) {
    json changes = json::array();
    for (const Change& change : column.changes)
      changes.push_back({{"name", latest(change).name},
                         {"change", kinds.at(static_cast<std::size_t>(change.kind)).key},
                         {"regression", comparison.is_regression(change.kind)},
                         {"before", side_json(change.before)},
                         {"after", side_json(change.after)}});
    columns.push_back({{"before", column.before},
                       {"after", column.after},
                       {"changes", std::move(changes)},
                       {"same", column.unchanged}});
  }
  return json_text(
      {{"format", 1}, {"columns", std::move(columns)}, {"regressions", comparison.regressions()}});
}

} // namespace clforge::runner
