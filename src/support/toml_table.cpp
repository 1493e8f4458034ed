#include "support/toml_table.hpp"

#include "base/text.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace clforge {

struct TomlTable::Place {
  std::shared_ptr<const toml::table> document;
  const toml::table* table;
  fs::path file;
};

namespace {

const toml::table empty_table;

template <class T>
std::optional<T> value_of(const TomlTable& owner, const toml::node* node, std::string_view key,
                          std::string_view type) {
  if (!node)
    return std::nullopt;
  if (auto value = node->value_exact<T>())
    return value;
  throw owner.error(key, fmt::format("`{}` must be {}", key, type));
}

fs::path beside(const fs::path& file, const std::string& path) {
  return (fs::absolute(file).parent_path() / path).lexically_normal();
}

// Those outside strings and comments.
std::size_t count_dots(std::string_view text) {
  std::size_t dots = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    dots += c == '.' ? 1 : 0;
    if (c != '#' && c != '"' && c != '\'')
      continue;
    const bool is_long = c != '#' && text.substr(i, 3) == std::string(3, c);
    const std::string close(is_long ? 3 : 1, c == '#' ? '\n' : c);
    for (i += close.size(); i < text.size() && !text.substr(i).starts_with(close); ++i)
      i += c == '"' && text[i] == '\\' ? 1 : 0;
    while (is_long && i + 1 < text.size() && text[i + 1] == c)
      ++i;
  }
  return dots;
}

// toml++ limits the nesting of values, but recurses once for each part of a dotted key, and takes
// quadratic time over many tables.
void check_limits(std::string_view text, const fs::path& file) {
  constexpr std::size_t max_size = std::size_t{4} << 20;
  constexpr std::size_t max_dots = 10'000;
  if (text.size() <= max_size && count_dots(text) <= max_dots)
    return;
  throw Error("cannot read " + in_quotes(display_path(file)))
      .because(text.size() > max_size ? "it is larger than the limit of " + size_text(max_size)
                                      : fmt::format("its keys have more than {} dots", max_dots))
      .hint("check that this is the file you meant, or split it");
}

} // namespace

TomlTable::TomlTable() : place_(std::make_shared<Place>(Place{nullptr, &empty_table, {}})) {}

TomlTable TomlTable::read(const fs::path& file) {
  return parse(read_text_file(file), file);
}

TomlTable TomlTable::parse(std::string_view text, const fs::path& file) {
  check_limits(text, file);
  try {
    const auto document = std::make_shared<const toml::table>(toml::parse(text));
    return TomlTable(std::make_shared<Place>(Place{document, document.get(), file}));
  } catch (const toml::parse_error& error) {
    throw Error(
        fmt::format("{}:{}: this is not valid TOML", display_path(file), error.source().begin.line))
        .because(std::string(error.description()));
  }
}

const fs::path& TomlTable::file() const {
  return place_->file;
}

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> result;
  for (const auto& [key, value] : *place_->table)
    result.emplace_back(key.str());
  return result;
}

bool TomlTable::has(std::string_view key) const {
  return place_->table->contains(key);
}

bool TomlTable::has_table(std::string_view key) const {
  return (*place_->table)[key].is_table();
}

void TomlTable::allow_only(const std::vector<std::string>& known) const {
  for (const std::string& key : keys())
    if (std::find(known.begin(), known.end(), key) == known.end())
      throw error(key, fmt::format("unknown key `{}`", key)).hint(suggestion(key, known));
}

std::int64_t TomlTable::format(std::int64_t newest) const {
  const auto version = integer("format");
  if (!version || *version < 1)
    throw error("format", "the file does not say which format it has")
        .hint(fmt::format("put `format = {}` on its first line", newest));
  if (*version > newest)
    throw error("format", fmt::format("format {} is newer than this clforge can read", *version))
        .hint("upgrade clforge");
  return *version;
}

std::optional<std::string> TomlTable::string(std::string_view key) const {
  return value_of<std::string>(*this, place_->table->get(key), key, "a string in quotes");
}

std::string TomlTable::required_string(std::string_view key) const {
  if (auto value = string(key))
    return *value;
  throw error(key, fmt::format("this table needs the key `{}`", key));
}

std::optional<std::int64_t> TomlTable::integer(std::string_view key) const {
  return value_of<std::int64_t>(*this, place_->table->get(key), key, "a whole number");
}

std::optional<bool> TomlTable::boolean(std::string_view key) const {
  return value_of<bool>(*this, place_->table->get(key), key, "`true` or `false`");
}

std::vector<std::string> TomlTable::strings(std::string_view key) const {
  std::vector<std::string> result;
  const auto add = [&](const toml::node& item) {
    result.push_back(*value_of<std::string>(*this, &item, key, "a list of strings"));
  };
  if (const toml::node* node = place_->table->get(key)) {
    if (const toml::array* array = node->as_array())
      std::for_each(array->begin(), array->end(), add);
    else
      add(*node);
  }
  return result;
}

std::vector<fs::path> TomlTable::paths(std::string_view key) const {
  std::vector<fs::path> result;
  for (const std::string& text : strings(key))
    result.push_back(beside(file(), text));
  return result;
}

std::optional<fs::path> TomlTable::path(std::string_view key) const {
  const auto text = string(key);
  return text ? std::optional(beside(file(), *text)) : std::nullopt;
}

std::map<std::string, std::string> TomlTable::string_map(std::string_view key) const {
  const TomlTable entries = table(key);
  std::map<std::string, std::string> result;
  for (const std::string& name : entries.keys())
    result[name] = entries.required_string(name);
  return result;
}

TomlTable TomlTable::table(std::string_view key) const {
  const toml::node* node = place_->table->get(key);
  if (node && !node->is_table())
    throw error(key, fmt::format("`{}` must be a table", key));
  return TomlTable(std::make_shared<Place>(
      Place{place_->document, node ? node->as_table() : &empty_table, file()}));
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
  std::vector<TomlTable> result;
  const toml::node* node = place_->table->get(key);
  if (!node)
    return result;
  const toml::array* array = node->as_array();
  if (!array || !(array->empty() || array->is_array_of_tables()))
    throw error(key, fmt::format("`{}` must be a list of tables", key))
        .hint(fmt::format("start each with `[[{}]]`", key));
  for (const toml::node& item : *array)
    result.push_back(
        TomlTable(std::make_shared<Place>(Place{place_->document, item.as_table(), file()})));
  return result;
}

Error TomlTable::error(std::string_view key, std::string_view message) const {
  const toml::node* node = place_->table->get(key);
  const auto line = (node ? node : place_->table)->source().begin.line;
  return Error(fmt::format("{}:{}: {}", display_path(file()), std::max(line, 1U), message));
}

std::string toml_quote(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

} // namespace clforge
