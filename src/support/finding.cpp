#include "support/finding.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace clforge {
namespace {

// A longer line, as generated code has, is cut to a window around the caret.
constexpr std::size_t excerpt_width = 160;

bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

std::string printable(std::string_view text) {
  std::string result(text);
  for (char& c : result)
    if ((c >= 0 && c < ' ' && c != '\t' && c != '\n') || c == '\x7F')
      c = '?';
  return result;
}

class Writer {
public:
  explicit Writer(bool colour) : colour_(colour) {}

  void heading(const Location& location, Severity severity, const std::string& message) {
    if (!location.file.empty())
      text_ += painted(location.text() + ":", "1") + " ";
    const char* code = severity == Severity::error     ? "1;31"
                       : severity == Severity::warning ? "1;33"
                                                       : "1;36";
    text_ += painted(std::string(severity_name(severity)) + ":", code) + " " + printable(message);
    text_ += '\n';
    excerpt(location);
  }

  void labelled(std::string_view label, std::string_view lines) {
    if (!lines.empty())
      for (const std::string_view line : split(lines, '\n'))
        text_ += "  " + painted(label, "1") + " " + printable(line) + "\n";
  }

  std::string take() { return std::move(text_); }

private:
  std::string painted(std::string_view text, const char* code) const {
    return colour_ ? std::string("\x1B[") + code + "m" + printable(text) + "\x1B[0m"
                   : printable(text);
  }

  void excerpt(const Location& location) {
    const std::string& line = location.source_line;
    if (line.empty())
      return;
    const std::size_t caret = std::min<std::size_t>(std::max(location.column, 1U) - 1, line.size());
    std::size_t begin = caret < excerpt_width ? 0 : caret - excerpt_width / 2;
    std::size_t end = std::min(line.size(), begin + excerpt_width);
    while (begin < caret && continues_character(line[begin]))
      ++begin;
    while (end < line.size() && continues_character(line[end]))
      ++end;

    std::string number = std::to_string(location.line);
    number.insert(0, 5 - std::min<std::size_t>(5, number.size()), ' ');
    text_ += number + " | " + (begin ? "..." : "") + printable(line.substr(begin, end - begin)) +
             (end < line.size() ? "...\n" : "\n");
    if (location.column == 0)
      return;

    std::string marks(begin ? 3 : 0, ' ');
    for (std::size_t i = begin; i <= end; ++i) {
      const char c = i < end ? line[i] : ' ';
      if (i == caret)
        marks += '^';
      else if (i < end && i + 1 >= location.range_begin && i + 1 < location.range_end && c != '\t')
        marks += continues_character(c) ? "" : "~";
      else if (!continues_character(c))
        marks += c == '\t' ? '\t' : ' ';
    }
    marks.erase(marks.find_last_not_of(" \t") + 1);
    text_ += std::string(number.size(), ' ') + " | " + painted(marks, "1;32") + "\n";
  }

  bool colour_;
  std::string text_;
};

std::string fix_text(const Finding::Fix& fix) {
  const Location& at = fix.location;
  const std::string place = " at " + std::to_string(at.line) + ":" + std::to_string(at.range_begin);
  if (at.range_begin == 0 || at.range_end <= at.range_begin ||
      at.range_begin > at.source_line.size())
    return "insert " + in_quotes(fix.replacement) + place;
  const std::string old =
      in_quotes(at.source_line.substr(at.range_begin - 1, at.range_end - at.range_begin));
  return fix.replacement.empty() ? "remove " + old + place
                                 : "replace " + old + " with " + in_quotes(fix.replacement) + place;
}

} // namespace

std::string Location::text() const {
  std::string result = file;
  if (line != 0)
    result += ":" + std::to_string(line);
  if (line != 0 && column != 0)
    result += ":" + std::to_string(column);
  return result;
}

std::string_view severity_name(Severity severity) {
  return severity == Severity::error ? "error" : severity == Severity::warning ? "warning" : "note";
}

std::size_t count_of(const std::vector<Finding>& findings, Severity severity) {
  return std::count_if(findings.begin(), findings.end(),
                       [&](const Finding& finding) { return finding.severity == severity; });
}

std::string_view line_of(std::string_view text, unsigned number) {
  for (; number > 1; --number) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos)
      return {};
    text.remove_prefix(end + 1);
  }
  return number == 0 ? std::string_view() : text.substr(0, text.find_first_of("\r\n"));
}

std::string finding_text(const Finding& finding, bool colour) {
  Writer out(colour);
  const std::string tag = finding.rule.empty() ? finding.kind : finding.kind + ": " + finding.rule;
  out.heading(finding.location, finding.severity, finding.message + " [" + tag + "]");
  for (const Finding::Frame& frame : finding.stack)
    out.labelled("in", in_quotes(frame.function) +
                           (frame.location.file.empty() ? "" : " at " + frame.location.text()));
  for (const Finding::Related& related : finding.related)
    out.heading(related.location, Severity::note, related.message);
  out.labelled("profiles:", join(finding.profiles, ", "));
  if (finding.count > 1)
    out.labelled("seen:", counted(finding.count, "time"));
  out.labelled("cause:", finding.cause);
  for (const Finding::Fix& fix : finding.fixes)
    out.labelled("fix:", fix_text(fix));
  out.labelled("hint:", finding.hint);
  return out.take();
}

std::string findings_text(const std::vector<Finding>& findings, bool colour) {
  std::string text;
  for (const Finding& finding : findings)
    text += finding_text(finding, colour);
  return text;
}

} // namespace clforge
