#include "testing/format/build_expectation.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace clforge::runner {
namespace {

// A line without the `FILE:LINE:COLUMN: ` or the linker's `FILE:(SECTION): ` before its message.
std::string_view after_place(std::string_view line) {
  for (std::size_t at = line.find(": "); at != std::string_view::npos; at = line.find(": ", at + 1))
    if (at > 0 && (line[at - 1] == ')' || (line[at - 1] >= '0' && line[at - 1] <= '9')))
      return line.substr(at + 2);
  return line;
}

// What the tools said of errors. A log also repeats file names, options and lines of source, in
// which a test's expected text is likely to stand whatever went wrong.
std::string error_messages(std::string_view log) {
  const auto lines = split(log, '\n');
  std::string messages;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view next = i + 1 < lines.size() ? trim(lines[i + 1]) : "";
    const bool is_marked =
        contains(next, "^") && next.find_first_not_of("^~ ") == std::string_view::npos;
    const std::size_t text = lines[i].find_first_not_of(" 0123456789");
    const bool is_numbered = text != std::string_view::npos && lines[i][text] == '|';
    const std::string said = lower(lines[i]);
    const bool is_error = contains(said, "error:") || contains(said, ": undefined reference") ||
                          contains(said, ": multiple definition");
    if (is_error && !is_marked && !is_numbered)
      messages.append(after_place(lines[i])).append("\n");
  }
  return messages;
}

} // namespace

void BuildExpectation::add_keys(KeyTable& table) {
  table["expect_build_fail"] = [this](const Entry& entry) { must_fail = as_bool(entry); };
  table["expect_error"] = [this](const Entry& entry) {
    must_fail = true;
    error_texts.push_back(entry.value);
  };
}

Outcome BuildExpectation::judge_success() const {
  if (must_fail)
    return {Status::fail, "the build succeeded, and the test expects it to fail"};
  return {};
}

Outcome BuildExpectation::judge_failure(const std::string& log,
                                        const Control& build_empty_program) const {
  if (!must_fail)
    return {Status::fail, log};
  const std::string messages = error_messages(log);
  for (const std::string& text : error_texts)
    if (!contains(messages, text))
      return {Status::fail,
              fmt::format("the build failed, but no error says `{}`:\n{}", text, log)};
  const auto says = [&](const char* text) {
    return error_texts.empty() && contains(messages, text);
  };
  const char* lack = says("file not found") || says("No such file")        ? "a file"
                     : says("reference to `main'") || says("symbol: main") ? "`main`"
                                                                           : nullptr;
  if (lack)
    return {Status::fail, fmt::format("the build failed for want of {}; if that is the point, say "
                                      "so with `expect_error`:\n{}",
                                      lack, log)};
  if (error_texts.empty())
    if (const auto control = build_empty_program())
      return {Status::fail,
              "the build failed, but so does that of an empty program with these options:\n" +
                  *control};
  return {};
}

} // namespace clforge::runner
