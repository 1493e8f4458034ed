#include "testing/selection.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace clforge::runner {

Shard Shard::parse(std::string_view text) {
  if (text.empty())
    return {};
  const auto number = [](std::string_view digits) {
    unsigned value = 0;
    return std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end() ? value : 0;
  };
  const auto parts = split(text, '/');
  const Shard shard = {number(parts.front()), number(parts.back())};
  if (parts.size() != 2 || shard.index == 0 || shard.index > shard.count)
    throw Error(fmt::format("`{}` is no shard", text))
        .hint("write I/N with I from 1 to N, such as `2/4`");
  return shard;
}

std::vector<ChosenGroup> select_tests(const std::vector<TestGroup>& groups,
                                      const Selection& selection) {
  // A file that has become malformed no longer has the test that failed, and must not drop out.
  const auto has_failed_test = [&](const std::string& file) {
    const auto next = selection.only_ids->lower_bound(file + "::");
    return next != selection.only_ids->end() && next->starts_with(file + "::");
  };
  const auto is_wanted = [&](const TestGroup& group, std::size_t test) {
    const std::vector<std::string>& filters = selection.filters;
    return (!selection.only_ids || selection.only_ids->contains(group.id_of(test)) ||
            selection.only_ids->contains(group.id) ||
            (group.kind == "malformed" && has_failed_test(group.id))) &&
           (filters.empty() ||
            std::any_of(filters.begin(), filters.end(), [&](const std::string& filter) {
              return matches_pattern(group.name_of(test), "*" + filter + "*");
            }));
  };
  std::vector<ChosenGroup> chosen;
  std::size_t dealt = 0;
  for (const TestGroup& group : groups) {
    std::vector<std::size_t> tests;
    for (std::size_t test = 0; test < group.labels.size(); ++test)
      if (is_wanted(group, test))
        tests.push_back(test);
    if (!tests.empty() && dealt++ % selection.shard.count == selection.shard.index - 1)
      chosen.push_back({&group, std::move(tests)});
  }
  return chosen;
}

} // namespace clforge::runner
