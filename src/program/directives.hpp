#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clforge {

// A line that starts with `#`, found the way a preprocessor finds it: not in a comment or a string,
// and with continued lines joined.
struct Directive {
  std::string name;     // "include", "ifndef".
  std::string argument; // The rest, trimmed, with a space for each comment.
  std::size_t begin;    // The offset of the `#`.
  std::size_t end;      // The offset of the next line.
  unsigned next_line;   // That line's number, from 1.
};

// The preprocessor's view of one file. Nothing is evaluated or expanded.
struct Outline {
  std::vector<Directive> directives;
  std::string guard; // The macro of an include guard around the whole file, if there is one.
  // The text would mean something else inside another file, or clforge cannot be sure of its
  // directives: an open comment or `#if`, a trigraph, a raw string, `__has_include` and the like.
  bool must_stay_a_file = false;
  bool uses_clock = false; // `__DATE__`, `__TIME__` or `__TIMESTAMP__`.
};

// `text` has `\n` for line ends.
Outline outline_of(std::string_view text);

} // namespace clforge
