#include "program/log_lines.hpp"

#include "base/text.hpp"
#include "program/directives.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

namespace clforge {
namespace {

// NVIDIA's, and Oclgrind's and Mesa's.
constexpr std::array<std::string_view, 2> drivers_names = {"<kernel>:", "input.cl:"};

struct Mark {
  unsigned text_line;
  unsigned user_line;
  std::shared_ptr<const std::string> file; // Marks without a name share that of the one before.
};

std::vector<Mark> marks_in(std::string_view text) {
  std::vector<Mark> marks;
  for (const Directive& directive : outline_of(text).directives) {
    const std::string_view rest = directive.argument;
    const std::size_t open = rest.find('"');
    unsigned line = 0;
    if (directive.name != "line" ||
        std::from_chars(rest.begin(), rest.end(), line).ec != std::errc())
      continue;
    std::string file;
    for (std::size_t i = open + 1; open != std::string_view::npos && i + 1 < rest.size(); ++i)
      file += rest[i] == '\\' ? rest[++i] : rest[i];
    marks.push_back({directive.next_line, line,
                     open == std::string_view::npos && !marks.empty()
                         ? marks.back().file
                         : std::make_shared<const std::string>(std::move(file))});
  }
  return marks;
}

std::string restore(std::string_view log, std::string_view name, const std::vector<Mark>& marks) {
  // If a file of the user's has that name, the driver may well mean it.
  if (std::any_of(marks.begin(), marks.end(),
                  [&](const Mark& mark) { return *mark.file == name.substr(0, name.size() - 1); }))
    return std::string(log);
  std::string result;
  for (std::size_t at = log.find(name); at != std::string_view::npos; at = log.find(name)) {
    unsigned line = 0;
    const char* end = std::from_chars(log.data() + at + name.size(), log.end(), line).ptr;
    const auto after = std::partition_point(
        marks.begin(), marks.end(), [&](const Mark& mark) { return mark.text_line <= line; });
    if (after == marks.begin() || (at > 0 && !is_space(log[at - 1]))) {
      result.append(log.begin(), end);
    } else {
      const Mark& mark = *std::prev(after);
      result.append(log, 0, at)
          .append(*mark.file + ":" + std::to_string(mark.user_line + line - mark.text_line));
    }
    log.remove_prefix(end - log.begin());
  }
  return result.append(log);
}

} // namespace

std::string restore_lines(std::string_view log, std::string_view text) {
  std::string result(log);
  for (const std::string_view name : drivers_names)
    if (contains(result, name))
      result = restore(result, name, marks_in(text));
  return result;
}

} // namespace clforge
