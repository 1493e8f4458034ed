#include "support/terminal.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace clforge {
namespace {

constexpr std::string_view erase_line = "\r\033[K";

std::mutex screen_mutex;
std::string progress_text; // What the last line shows; empty if nothing.

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) && environment_variable("TERM") != "dumb";
}

bool put(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

std::error_code put_above_progress(std::FILE* stream, std::string_view text) {
  const std::lock_guard lock(screen_mutex);
  if (!progress_text.empty())
    put(stderr, erase_line);
  const std::error_code failure(put(stream, text) ? 0 : errno, std::generic_category());
  put(stderr, progress_text);
  return failure;
}

std::size_t columns_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

} // namespace

void print(std::string_view text) {
  const std::error_code failure = put_above_progress(stdout, text);
  if (failure == std::errc::broken_pipe)
    throw OutputClosed();
  if (failure)
    throw Error("cannot write to standard output").because(failure.message());
}

// If this fails there is nowhere to say so.
void print_to_stderr(std::string_view text) {
  std::ignore = put_above_progress(stderr, text);
}

void print_warning(std::string_view text) {
  print_to_stderr(fmt::format("{} {}\n", styled("warning:", Style::yellow, stderr), text));
}

void print_error(std::string_view text) {
  print_to_stderr(fmt::format("{} {}\n", styled("error:", Style::red, stderr), text));
}

bool uses_colour(std::FILE* stream) {
  return is_terminal(stream) && environment_variable("NO_COLOR").empty();
}

std::string styled(std::string_view text, Style style, std::FILE* stream) {
  if (!uses_colour(stream))
    return std::string(text);
  static constexpr std::array codes = {"1", "2", "1;31", "1;32", "1;33", "1;36"};
  return fmt::format("\033[{}m{}\033[0m", codes.at(static_cast<std::size_t>(style)), text);
}

std::string table_text(const std::vector<std::vector<std::string>>& rows, bool bold_heading) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], columns_of(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i)
      line.append(row[i]).append(widths[i] - columns_of(row[i]) + 2, ' ');
    line.erase(line.find_last_not_of(' ') + 1);
    text.append(text.empty() && bold_heading ? styled(line, Style::bold) : line).append("\n");
  }
  return text;
}

std::string indented(std::string_view text, std::string_view prefix) {
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  std::string result;
  if (!text.empty())
    for (const std::string_view line : split(text, '\n'))
      result.append(line.empty() ? "" : prefix).append(line).append("\n");
  return result;
}

std::string display_path(const fs::path& path) {
  const fs::path here = fs::current_path();
  const fs::path whole = (here / path).lexically_normal();
  return is_within(whole, here) ? whole.lexically_relative(here) : path.lexically_normal();
}

ProgressLine::ProgressLine()
    : erase_on_interrupt_([] {
        if (is_terminal(stderr))
          put(stderr, erase_line);
      }) {}

ProgressLine::~ProgressLine() {
  show("");
}

void ProgressLine::show(std::string_view text) {
  if (!is_terminal(stderr))
    return;
  const std::lock_guard lock(screen_mutex);
  // With wrapping off, the terminal itself cuts a line that is too long.
  progress_text = text.empty() ? "" : fmt::format("\033[?7l{}\033[?7h", text);
  put(stderr, std::string(erase_line) + progress_text);
}

} // namespace clforge
