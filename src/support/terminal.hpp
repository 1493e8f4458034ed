#pragma once

#include "base/files.hpp"
#include "support/interrupt.hpp"

#include <cstdio>
#include <vector>

namespace clforge {

// Results go to standard output and all else to standard error. These functions are thread-safe,
// and keep a `ProgressLine` below what they print.

// Standard output is a pipe whose reader has gone, as `head` does. That needs no message.
struct OutputClosed : std::exception {};

// Throws if standard output cannot take the text, so a lost report is never a success.
void print(std::string_view text);
void print_to_stderr(std::string_view text);
// "warning: ..." and "error: ...", on standard error.
void print_warning(std::string_view text);
void print_error(std::string_view text);

enum class Style { bold, dim, red, green, yellow, cyan };

// Whether `stream` is a terminal and NO_COLOR is not set.
bool uses_colour(std::FILE* stream);

// `text` in colour if `stream` uses it, and otherwise unchanged.
std::string styled(std::string_view text, Style style, std::FILE* stream = stdout);

// Rows as aligned columns. The first row is the heading.
std::string table_text(const std::vector<std::vector<std::string>>& rows, bool bold_heading = true);

// Each line of `text` with `prefix` before it and a newline after it.
std::string indented(std::string_view text, std::string_view prefix);

// A path as the user would type it: relative if it lies below the current folder.
std::string display_path(const fs::path& path);

// The last line of the terminal, rewritten as work goes on. It is silent if standard error is no
// terminal. One may exist at a time.
class ProgressLine {
public:
  ProgressLine();
  ~ProgressLine();

  void show(std::string_view text);

private:
  InterruptAction erase_on_interrupt_;
};

} // namespace clforge
