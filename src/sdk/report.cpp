#include "sdk/report.hpp"

#include "base/text.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace clforge::sdk {
namespace {

bool is_error(std::string_view line) {
  constexpr std::string_view marks[] = {
      "error:",          "Error:", "CMake Error", "No space",
      "undefined refer", "/ld: ",  "Hunk #",      "quota exceeded"};
  return !line.starts_with("$ ") && std::any_of(std::begin(marks), std::end(marks),
                                                [&](auto mark) { return contains(line, mark); });
}

} // namespace

void report(std::string_view verb, std::string_view text) {
  print_to_stderr(
      fmt::format("{} {}\n", styled(fmt::format("{:>11}", verb), Style::green, stderr), text));
}

std::string log_tail(const fs::path& log, std::size_t size) {
  std::ifstream file(log, std::ios::binary | std::ios::ate);
  if (!file)
    return "";
  const std::streamoff end = file.tellg();
  std::string tail(std::min<std::size_t>(size, end), '\0');
  const auto length = static_cast<std::streamoff>(tail.size());
  file.seekg(end - length).read(tail.data(), length);
  return tail;
}

std::string failure_excerpt(std::string_view log) {
  constexpr std::size_t max_lines = 20;
  constexpr std::size_t max_width = 240;
  const auto lines = split(trim(log), '\n');
  std::vector<std::string> kept;
  bool in_error = false;
  for (std::size_t i = 0; i < lines.size() && kept.size() < max_lines; ++i) {
    // Compilers and CMake indent what belongs to the line above.
    const bool explains = in_error && (lines[i].empty() || is_space(lines[i][0]));
    in_error = explains || is_error(lines[i]);
    if (in_error && !lines[i].empty())
      kept.emplace_back(lines[i].substr(0, max_width));
  }
  if (kept.empty())
    for (std::size_t i = lines.size() - std::min(lines.size(), max_lines); i < lines.size(); ++i)
      kept.emplace_back(lines[i].substr(0, max_width));
  return join(kept, "\n");
}

std::string progress_mark(std::string_view log) {
  const auto start = log.rfind("\n[");
  const auto end = log.find_first_not_of("0123456789/% ", start + 2);
  if (start == std::string_view::npos || end == std::string_view::npos || log[end] != ']')
    return "";
  return std::string(log.substr(start + 1, end - start));
}

} // namespace clforge::sdk
