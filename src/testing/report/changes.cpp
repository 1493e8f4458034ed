#include "testing/report/changes.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace clforge::runner {
namespace {

struct Column {
  std::string site;
  std::string device;
  const Result* first = nullptr;
  // A file may give two tests one name. They are paired in their order.
  std::map<std::string_view, std::vector<const Result*>> tests;

  std::string name() const { return device.empty() ? site : site + " on " + device; }
};

using Columns = std::vector<Column>;

std::string names_of(const Columns& columns) {
  std::vector<std::string> names;
  for (const Column& column : columns)
    names.push_back(in_quotes(column.name()));
  return names.empty() ? "no results" : join(names, ", ");
}

// A whole name wins over a device selector, and that over a part of a name. A device brings along
// its site's tests that need none.
void keep_chosen(Columns& columns, const std::string& choice) {
  const auto is_named = [&](const Column& column) {
    return column.name() == choice || column.device == choice || column.site == choice;
  };
  const auto is_selected = [&](const Column& column) { return column.first->is_on(choice); };
  const bool is_whole_name = std::any_of(columns.begin(), columns.end(), is_named);
  const bool is_selector = std::any_of(columns.begin(), columns.end(), is_selected);
  const auto is_chosen = [&](const Column& column) {
    return is_whole_name ? is_named(column)
           : is_selector ? is_selected(column)
                         : contains_ignoring_case(column.name(), choice);
  };
  std::set<std::string> sites;
  for (const Column& column : columns)
    if (is_chosen(column))
      sites.insert(column.site);
  if (sites.empty())
    throw Error("no environment, target or device of the run has " + in_quotes(choice) +
                " in its name")
        .because("it has " + names_of(columns));
  std::erase_if(columns, [&](const Column& column) {
    return column.device.empty() ? !sites.contains(column.site) : !is_chosen(column);
  });
}

Columns columns_of(const ComparedRun& compared) {
  Columns columns;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const Result& result : compared.run.results) {
    const auto [place, is_new] = places.try_emplace({result.site(), result.device}, columns.size());
    if (is_new)
      columns.push_back({result.site(), result.device, &result});
    columns[place->second].tests[result.name].push_back(&result);
  }
  if (!compared.choice.empty())
    keep_chosen(columns, compared.choice);
  return columns;
}

// Nothing if the status is the same.
std::optional<ChangeKind> kind_of(const Result* before, const Result* after) {
  if (before && after && before->status == after->status)
    return std::nullopt;
  const Status from = before ? before->status : Status::skip;
  const Status to = after ? after->status : Status::skip;
  if (from == Status::pass)
    return to == Status::skip ? ChangeKind::lost : ChangeKind::broken;
  if (from == Status::skip)
    return is_failure(to) ? ChangeKind::new_failure : ChangeKind::other;
  return to == Status::pass ? ChangeKind::fixed : ChangeKind::other;
}

ColumnChanges changes_of(Column before, Column after) {
  ColumnChanges found = {before.name(), after.name()};
  for (const auto& [name, results] : after.tests)
    before.tests.try_emplace(name);
  for (auto& [name, earlier] : before.tests) {
    std::vector<const Result*>& later = after.tests[name];
    const std::size_t count = std::max(earlier.size(), later.size());
    earlier.resize(count);
    later.resize(count);
    for (std::size_t i = 0; i < count; ++i)
      if (const auto kind = kind_of(earlier[i], later[i]))
        found.changes.push_back({*kind, earlier[i], later[i]});
      else
        ++found.unchanged;
  }
  return found;
}

// Takes out each two columns that alone have some key, and adds their changes to `found`.
void pair_by(std::string (*key_of)(const Column&), Columns& before, Columns& after,
             std::vector<ColumnChanges>& found) {
  std::map<std::pair<bool, std::string>, std::pair<Columns, Columns>> sets;
  for (Column& column : std::exchange(before, {}))
    sets[{column.device.empty(), key_of(column)}].first.push_back(std::move(column));
  for (Column& column : std::exchange(after, {}))
    sets[{column.device.empty(), key_of(column)}].second.push_back(std::move(column));
  for (auto& [key, set] : sets) {
    auto& [earlier, later] = set;
    if (earlier.size() == 1 && later.size() == 1) {
      found.push_back(changes_of(std::move(earlier.front()), std::move(later.front())));
    } else {
      std::move(earlier.begin(), earlier.end(), std::back_inserter(before));
      std::move(later.begin(), later.end(), std::back_inserter(after));
    }
  }
}

bool shares_a_test(const ColumnChanges& column) {
  return column.unchanged > 0 ||
         std::any_of(column.changes.begin(), column.changes.end(),
                     [](const Change& change) { return change.before && change.after; });
}

} // namespace

bool Comparison::is_regression(ChangeKind kind) const {
  return kind == ChangeKind::broken || kind == ChangeKind::new_failure ||
         (kind == ChangeKind::lost && !ignores_lost);
}

std::size_t Comparison::regressions() const {
  std::size_t count = 0;
  for (const ColumnChanges& column : columns)
    for (const Change& change : column.changes)
      count += is_regression(change.kind) ? 1 : 0;
  return count;
}

std::vector<ColumnChanges> changes_between(const ComparedRun& before, const ComparedRun& after) {
  Columns earlier = columns_of(before);
  Columns later = columns_of(after);
  std::vector<ColumnChanges> found;
  pair_by([](const Column& column) { return column.name(); }, earlier, later, found);
  pair_by([](const Column& column) { return column.site; }, earlier, later, found);
  pair_by([](const Column& column) { return column.device; }, earlier, later, found);
  pair_by([](const Column&) { return std::string(); }, earlier, later, found);
  for (const Column& one : earlier)
    for (const Column& other : later)
      if (one.device.empty() == other.device.empty())
        throw Error("cannot tell which results to compare with which")
            .because("the first run has " + names_of(earlier) + ", and the second " +
                     names_of(later))
            .hint("choose with `--before TEXT` and `--after TEXT`");
  if (std::none_of(found.begin(), found.end(), shares_a_test))
    throw Error("the runs have no test in common")
        .hint("tests are paired by name, so run both from the same folder");

  for (Column& column : earlier)
    found.push_back(changes_of(std::move(column), {}));
  for (Column& column : later)
    found.push_back(changes_of({}, std::move(column)));
  return found;
}

} // namespace clforge::runner
