#include "program/directives.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <optional>

namespace clforge {
namespace {

constexpr std::size_t max_directives = 1'000'000;

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

class Scanner {
public:
  explicit Scanner(std::string_view text) : text_(text) { skip_splices(); }

  Outline scan() && {
    while (!at_end() && outline_.directives.size() <= max_directives)
      scan_line();
    if (outline_.directives.size() > max_directives || contains(text_, "?\?=") ||
        contains(text_, "?\?/"))
      outline_.must_stay_a_file = true;
    find_guard();
    return std::move(outline_);
  }

private:
  bool at_end() const { return at_ >= text_.size(); }
  char current() const { return at_end() ? '\n' : text_[at_]; }

  // Clang allows blanks between the backslash and the end of the line.
  std::size_t after_splices(std::size_t at) const {
    while (at < text_.size() && text_[at] == '\\') {
      const std::size_t end = text_.find_first_not_of(" \t", at + 1);
      if (end == std::string_view::npos || text_[end] != '\n')
        break;
      at = end + 1;
    }
    return at;
  }
  void skip_splices() { at_ = after_splices(at_); }
  char take() {
    const char c = current();
    at_ = after_splices(std::min(at_ + 1, text_.size()));
    return c;
  }
  bool take_pair(char first, char second) {
    if (current() != first)
      return false;
    const std::size_t next = after_splices(at_ + 1);
    if (next >= text_.size() || text_[next] != second)
      return false;
    at_ = after_splices(next + 1);
    return true;
  }

  // Moves to the next of these characters, or to the end, and gives what is there.
  char jump_to_any(std::string_view characters) {
    at_ = std::min(text_.find_first_of(characters, at_), text_.size());
    skip_splices();
    return current();
  }

  // Most lines of code hold nothing that matters here, and need not be taken apart.
  bool skip_plain_code() {
    std::size_t end = at_;
    for (; end < text_.size() && text_[end] != '\n'; ++end) {
      const char c = text_[end];
      const char next = end + 1 < text_.size() ? text_[end + 1] : ' ';
      const bool may_be_special_word = c == '_' && ((next >= 'A' && next <= 'Z') || next == 'h');
      if (c == '"' || c == '\'' || c == '\\' || may_be_special_word ||
          (c == '/' && (next == '/' || next == '*')))
        return false;
    }
    at_ = end;
    return true;
  }

  // Blanks and comments, up to the end of the line.
  bool skip_space() {
    const std::size_t start = at_;
    while (current() != '\n') {
      if (is_space(current())) {
        take();
      } else if (take_pair('/', '/')) {
        while (jump_to_any("\n\\") != '\n')
          take();
      } else if (take_pair('/', '*')) {
        while (jump_to_any("*"), !take_pair('*', '/')) {
          if (at_end()) {
            outline_.must_stay_a_file = true;
            break;
          }
          take();
        }
      } else {
        break;
      }
    }
    return at_ != start;
  }

  // A quote that is not closed ends with its line, as prose under `#if 0` needs.
  void take_quoted(char close, bool escapes, std::string& out) {
    out += take();
    while (current() != '\n') {
      const char c = take();
      out += c;
      if (c == close)
        break;
      if (escapes && c == '\\' && current() != '\n')
        out += take();
    }
  }

  void take_word(std::string& out) {
    const std::size_t start = out.size();
    while (is_word_character(current()))
      out += take();
    const std::string_view word = std::string_view(out).substr(start);
    if (word == "__DATE__" || word == "__TIME__" || word == "__TIMESTAMP__")
      outline_.uses_clock = true;
    if (word.starts_with("__has_include") || word == "__has_embed" || word == "__BASE_FILE__" ||
        word == "__INCLUDE_LEVEL__" || (word.ends_with('R') && current() == '"'))
      outline_.must_stay_a_file = true;
  }

  void take_rest_of_line(std::string& out) {
    while (true) {
      if (skip_space())
        out += ' ';
      if (current() == '\n')
        break;
      if (current() == '"' || current() == '\'')
        take_quoted(current(), true, out);
      else if (is_word_character(current()))
        take_word(out);
      else
        out += take();
    }
    if (contains(out, "_Pragma") && contains(out, "once"))
      outline_.must_stay_a_file = true;
  }

  void scan_line() {
    skip_space();
    const std::size_t begin = at_;
    if (current() == '#' ? take() != 0 : take_pair('%', ':')) {
      scan_directive(begin);
    } else {
      if (current() != '\n' && depth_ == 0)
        ++outermost_items_;
      code_.clear();
      if (!skip_plain_code())
        take_rest_of_line(code_);
    }
    take();
  }

  void scan_directive(std::size_t begin) {
    Directive directive = {.begin = begin};
    skip_space();
    take_word(directive.name);
    skip_space();
    if (directive.name == "include" && (current() == '"' || current() == '<'))
      take_quoted(current() == '<' ? '>' : '"', false, directive.argument);
    take_rest_of_line(directive.argument);
    directive.argument = std::string(trim(directive.argument));
    directive.end = std::min(at_ + 1, text_.size());
    line_ += std::count(text_.begin() + counted_to_, text_.begin() + at_, '\n');
    counted_to_ = at_;
    directive.next_line = line_ + 1;
    follow_nesting(directive);
    outline_.directives.push_back(std::move(directive));
  }

  void follow_nesting(const Directive& directive) {
    const std::string& name = directive.name;
    const bool switches_branch = name == "else" || name.starts_with("elif");
    if (depth_ == 0 || (depth_ == 1 && switches_branch))
      ++outermost_items_;
    if (name == "if" || name == "ifdef" || name == "ifndef")
      ++depth_;
    else if (name == "endif" && depth_ > 0)
      --depth_;
    else if (name == "endif" || (switches_branch && depth_ == 0) || name == "include_next" ||
             name == "import" || name == "embed")
      outline_.must_stay_a_file = true;
  }

  void find_guard() {
    if (depth_ != 0)
      outline_.must_stay_a_file = true;
    const std::vector<Directive>& all = outline_.directives;
    if (outermost_items_ != 1 || all.size() < 3 || all[1].name != "define")
      return;
    const std::string macro(split(all[1].argument, ' ').front());
    const std::string test = all[0].name + replace_all(all[0].argument, " ", "");
    if (test == "ifndef" + macro || test == "if!defined(" + macro + ")" ||
        test == "if!defined" + macro)
      outline_.guard = macro;
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t counted_to_ = 0;
  unsigned line_ = 1;
  unsigned depth_ = 0;
  unsigned outermost_items_ = 0; // Lines and branches that no `#if` encloses.
  std::string code_;
  Outline outline_;
};

} // namespace

Outline outline_of(std::string_view text) {
  return Scanner(text).scan();
}

} // namespace clforge
