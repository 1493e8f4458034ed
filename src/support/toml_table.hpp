#pragma once

#include "base/files.hpp"

#include <clforge/error.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace clforge {

// A table of a TOML file, read strictly: a value of the wrong type or an unknown key is an error
// that names the file and line. Copies are cheap and keep the document alive.
class TomlTable {
public:
  // An empty table.
  TomlTable();
  static TomlTable read(const fs::path& file);
  static TomlTable parse(std::string_view text, const fs::path& file);

  const fs::path& file() const;
  // The keys, sorted.
  std::vector<std::string> keys() const;
  bool has(std::string_view key) const;
  bool has_table(std::string_view key) const;

  // Throws, with a suggestion, for any other key.
  void allow_only(const std::vector<std::string>& known) const;
  // Throws unless `format` is present and at most `newest`.
  std::int64_t format(std::int64_t newest) const;

  std::optional<std::string> string(std::string_view key) const;
  std::string required_string(std::string_view key) const;
  std::optional<std::int64_t> integer(std::string_view key) const;
  std::optional<bool> boolean(std::string_view key) const;
  // An array of strings, or one string. Empty if the key is absent, as are all below.
  std::vector<std::string> strings(std::string_view key) const;
  // The same as absolute paths; a relative one starts at the file's folder.
  std::vector<fs::path> paths(std::string_view key) const;
  std::optional<fs::path> path(std::string_view key) const;
  std::map<std::string, std::string> string_map(std::string_view key) const;
  TomlTable table(std::string_view key) const;
  std::vector<TomlTable> tables(std::string_view key) const;

  // "FILE:LINE: message", at `key` or, if that is absent, at the table.
  Error error(std::string_view key, std::string_view message) const;

private:
  struct Place;
  explicit TomlTable(std::shared_ptr<const Place> place) : place_(std::move(place)) {}

  std::shared_ptr<const Place> place_;
};

// `text` as a TOML string, with its quotes.
std::string toml_quote(std::string_view text);

} // namespace clforge
