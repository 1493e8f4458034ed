#include "testing/format/expected_findings.hpp"

#include "base/text.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

using device::Checks;

const std::map<std::string, bool Checks::*> check_of_kind = {
    {"api-misuse", &Checks::api},
    {"async-copy", &Checks::barriers},
    {"barrier-divergence", &Checks::barriers},
    {"data-race", &Checks::races},
    {"division-by-zero", &Checks::division},
    {"invalid-access", &Checks::bounds},
    {"leak", &Checks::leaks},
    {"misaligned", &Checks::bounds},
    {"out-of-bounds", &Checks::bounds},
    {"same-value-race", &Checks::same_value},
    {"uninitialized", &Checks::uninitialized}};

// The kinds after each `// expect:` of a line, as far as the first other word. That word is left in
// `other`: a reason may follow, and the whole comment may be prose.
std::vector<std::string> kinds_in(std::string_view line, std::string& other) {
  constexpr std::string_view keyword = "expect:";
  std::vector<std::string> kinds;
  for (std::size_t at = 0; (at = line.find("//")) != line.npos;) {
    line = trim(line.substr(at + 2));
    if (lower(line.substr(0, keyword.size())) != keyword)
      continue;
    const std::string_view list = line.substr(0, line.find("//")).substr(keyword.size());
    for (const std::string& word : words(replace_all(lower(list), ",", " "))) {
      if (!check_of_kind.contains(word)) {
        other = word;
        break;
      }
      kinds.push_back(word);
    }
  }
  return kinds;
}

std::string usual_name(const std::string& file) {
  return display_path(fs::absolute(file.empty() ? "." : file));
}

void add_fault(Outcome& outcome, std::string_view text) {
  if (!is_failure(outcome.status))
    outcome.status = Status::fail;
  if (!outcome.message.empty() && !outcome.message.ends_with('\n'))
    outcome.message += '\n';
  outcome.message += trim(text);
}

} // namespace

std::vector<std::string> finding_kinds() {
  std::vector<std::string> kinds;
  kinds.reserve(check_of_kind.size());
  for (const auto& entry : check_of_kind)
    kinds.push_back(entry.first);
  return kinds;
}

void ExpectedFindings::read(std::string_view text, const std::string& file, unsigned first_line) {
  const std::string name = usual_name(file);
  for (const std::string_view line : split(text, '\n')) {
    std::string other;
    for (std::string& kind : kinds_in(line, other))
      expected_.push_back({{name, first_line}, std::move(kind)});
    if (const std::string hint = other.size() > 5 ? suggestion(other, finding_kinds()) : "";
        hint.starts_with("did you mean"))
      throw Place{file, first_line}.error(in_quotes(other) + " is no kind of finding").hint(hint);
    ++first_line;
  }
}

std::optional<std::string> ExpectedFindings::unmet_by(const Checks& checks) const {
  for (const Expected& each : expected_) {
    Checks needed;
    needed.*check_of_kind.at(each.kind) = true;
    if (!(checks.*check_of_kind.at(each.kind)))
      return fmt::format("it expects `{}`, which needs the built-in device with the check `{}`",
                         each.kind, needed.text());
  }
  return std::nullopt;
}

// A header's comments excuse its findings, but ask for none: other tests include it too.
bool ExpectedFindings::expects(const Location& location, const std::string& kind) {
  std::string other;
  const std::vector<std::string> kinds = kinds_in(location.source_line, other);
  bool found = std::count(kinds.begin(), kinds.end(), kind) > 0;
  for (Expected& each : expected_)
    if (each.kind == kind && each.place.line == location.line &&
        each.place.file == usual_name(location.file))
      found = each.was_seen = true;
  return found;
}

void ExpectedFindings::judge(const std::vector<Finding>& findings, Outcome& outcome) {
  for (const Finding& finding : findings) {
    const bool on_other_side = finding.kind.ends_with("-race") && !finding.related.empty() &&
                               expects(finding.related.front().location, finding.kind);
    if (!expects(finding.location, finding.kind) && !on_other_side) {
      add_fault(outcome, finding_text(finding));
      outcome.findings.push_back(finding);
    }
  }
}

void ExpectedFindings::judge_missing(Outcome& outcome) const {
  if (outcome.status != Status::pass)
    return;
  for (const Expected& each : expected_)
    if (!each.was_seen)
      add_fault(outcome,
                each.place.error(fmt::format("`{}` is expected here, and was not found", each.kind))
                    .message());
}

} // namespace clforge::runner
