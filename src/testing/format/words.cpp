#include "testing/format/words.hpp"

#include "base/text.hpp"
#include "protocol/device_profile.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>

namespace clforge::runner {

void Words::advance() {
  rest_ = trim(rest_);
  at_end_ = rest_.empty();
  word_.clear();
  bool quoted = false;
  for (; !rest_.empty() && (quoted || !is_space(rest_.front())); rest_.remove_prefix(1)) {
    if (rest_.front() == '"') {
      quoted = !quoted;
      continue;
    }
    if (rest_.starts_with("\\\""))
      rest_.remove_prefix(1);
    word_ += rest_.front();
  }
  if (quoted)
    throw error("a double quote is not closed").hint("`#` starts a comment even inside quotes");
}

std::string Words::take(std::string_view what) {
  if (at_end_)
    throw error(fmt::format("`{}` ends where {} is due", entry_.key, what));
  std::string word = std::move(word_);
  advance();
  return word;
}

bool Words::take_keyword(std::string_view keyword) {
  if (lower(word_) != keyword)
    return false;
  advance();
  return true;
}

std::uint64_t Words::take_count(std::string_view what) {
  const std::string word = take(what);
  if (const auto count = parse_unsigned(word))
    return *count;
  throw error(fmt::format("{} must be a whole number, not `{}`", what, word));
}

double Words::take_real(std::string_view what) {
  const std::string word = take(what);
  if (const auto real = parse_real(word))
    return *real;
  throw error(fmt::format("{} must be a number, not `{}`", what, word));
}

bool Words::take_bool() {
  return take_choice("truth value", {"false", "true", "0", "1"}) % 2 == 1;
}

std::size_t Words::take_choice(std::string_view what, const std::vector<std::string>& choices) {
  const std::string word = take(fmt::format("the {}", what));
  for (std::size_t i = 0; i < choices.size(); ++i)
    if (lower(choices[i]) == lower(word))
      return i;
  throw error(fmt::format("`{}` is no {}", word, what)).hint(suggestion(word, choices));
}

std::vector<std::string> Words::take_rest() {
  std::vector<std::string> rest;
  while (!at_end_)
    rest.push_back(take(""));
  return rest;
}

void Words::expect_end() const {
  if (!at_end_)
    throw error(fmt::format("`{}` has no meaning at this place in `{}`", word_, entry_.key));
}

std::optional<std::uint64_t> parse_unsigned(std::string_view word) {
  if (word.starts_with('+'))
    word.remove_prefix(1);
  const bool is_hex = word.starts_with("0x") || word.starts_with("0X");
  const int base = is_hex ? 16 : word.starts_with('0') ? 8 : 10;
  word.remove_prefix(is_hex ? 2 : 0);
  std::uint64_t value = 0;
  const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), value, base);
  if (failure != std::errc() || end != word.data() + word.size())
    return std::nullopt;
  return value;
}

std::optional<double> parse_real(std::string_view word) {
  const std::string text(word);
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const std::string_view suffix = end;
  if (end == text.c_str() || !(suffix.empty() || suffix == "f" || suffix == "F"))
    return std::nullopt;
  return value;
}

bool as_bool(const Entry& entry) {
  Words words(entry);
  const bool value = words.take_bool();
  words.expect_end();
  return value;
}

Seconds as_seconds(const Entry& entry) {
  const double seconds = parse_real(entry.value).value_or(0);
  if (!(seconds > 0 && seconds <= 1e6))
    throw entry.place.error(
        fmt::format("`{}` must be a number of seconds, above 0 and up to 1000000", entry.key));
  return Seconds(seconds);
}

int as_version(const Entry& entry) {
  const std::uint64_t number = entry.value.size() == 3 && entry.value[1] == '.'
                                   ? parse_version(entry.value)
                                   : parse_unsigned(entry.value).value_or(1);
  if (number >= 100 && number < 1000 && number % 10 == 0)
    return static_cast<int>(number);
  if (number == 0 || (number >= 10 && number < 100))
    return static_cast<int>(number * 10);
  throw entry.place.error(fmt::format("`{}` is no version", entry.value))
      .hint("write it as `1.2` or `12`");
}

fs::path file_beside(const fs::path& test_file, std::string_view name, const Entry& entry) {
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"'))
    name = name.substr(1, name.size() - 2);
  fs::path path = test_file.parent_path() / name;
  if (!is_file(path))
    throw entry.place.error(fmt::format("there is no file `{}`", display_path(path)))
        .hint("a relative path starts at the test file's folder");
  return path;
}

void read_keys(const Section& section, const KeyTable& table) {
  for (const Entry& entry : section.entries) {
    if (const auto handler = table.find(entry.key); handler != table.end()) {
      handler->second(entry);
      continue;
    }
    std::vector<std::string> known;
    for (const auto& row : table)
      known.push_back(row.first);
    throw entry.place.error(fmt::format("`{}` is no key of this section", entry.key))
        .hint(suggestion(entry.key, known));
  }
}

} // namespace clforge::runner
