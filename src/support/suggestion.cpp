#include "support/suggestion.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <numeric>

namespace clforge {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

} // namespace

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t longest_compared = 100;
  constexpr std::size_t most_listed = 24;
  const std::string wanted = lower(name.substr(0, longest_compared));
  const std::string* best = nullptr;
  std::size_t best_distance = std::min(wanted.size(), wanted.size() / 4 + 2);
  std::vector<std::string> listed;
  for (const std::string& candidate : known) {
    if (const auto distance = edit_distance(wanted, lower(candidate)); distance < best_distance) {
      best = &candidate;
      best_distance = distance;
    }
    if (listed.size() < most_listed)
      listed.push_back(in_quotes(candidate));
  }
  if (best)
    return "did you mean " + in_quotes(*best) + "?";
  if (known.empty())
    return "there are none to choose from";
  return "choose from " + join(listed, ", ") + (known.size() > most_listed ? ", ..." : "");
}

} // namespace clforge
