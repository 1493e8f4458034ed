#pragma once

#include "support/process.hpp"
#include "testing/format/sections.hpp"

#include <functional>

namespace clforge::runner {

// Reads an entry's value word by word. Double quotes group, and `\"` is a quote. Keywords may be in
// any case. Whatever does not fit throws, with the entry's line.
class Words {
public:
  explicit Words(const Entry& entry) : entry_(entry), rest_(entry.value) { advance(); }

  bool at_end() const { return at_end_; }
  // The next word, without taking it. Empty at the end.
  const std::string& peek() const { return word_; }
  // `what` says what is due, for the error if the value ends here.
  std::string take(std::string_view what);
  // Takes the next word if it is this one.
  bool take_keyword(std::string_view keyword);
  std::uint64_t take_count(std::string_view what);
  double take_real(std::string_view what);
  bool take_bool();
  // The index of the next word among `choices`.
  std::size_t take_choice(std::string_view what, const std::vector<std::string>& choices);
  std::vector<std::string> take_rest();
  void expect_end() const;

  Error error(std::string_view message) const { return entry_.place.error(message); }
  const Entry& entry() const { return entry_; }

private:
  void advance();

  const Entry& entry_;
  std::string_view rest_;
  std::string word_;
  bool at_end_ = false;
};

// C's notations, which are piglit's: decimal, 0x and octal; exponents, hexadecimal, inf and nan.
std::optional<std::uint64_t> parse_unsigned(std::string_view word);
std::optional<double> parse_real(std::string_view word);

// An entry whose whole value is one such thing.
bool as_bool(const Entry& entry);
Seconds as_seconds(const Entry& entry);
// "12" as piglit has it, "1.2" or "120"; gives 120.
int as_version(const Entry& entry);
// A file that exists, from the folder of `test_file`.
fs::path file_beside(const fs::path& test_file, std::string_view name, const Entry& entry);

// What to do with each key that a section may have.
using KeyTable = std::map<std::string, std::function<void(const Entry&)>>;
// Throws, with a suggestion, for any other key.
void read_keys(const Section& section, const KeyTable& table);

} // namespace clforge::runner
