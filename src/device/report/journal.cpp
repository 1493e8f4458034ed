#include "device/report/journal.hpp"

#include <nlohmann/json.hpp>

namespace clforge::device::report {

using nlohmann::json;

std::string journal_line(const JournalEntry& entry) {
  json out;
  if (const auto* milestone = std::get_if<Milestone>(&entry))
    out = {{"milestone", milestone->what}, {"subject", milestone->subject}};
  else
    out = std::get<Finding>(entry);
  return out.dump(-1, ' ', false, json::error_handler_t::replace) + "\n";
}

std::optional<JournalEntry> parse_journal_line(std::string_view line) {
  try {
    const json in = json::parse(line);
    if (in.contains("milestone"))
      return Milestone{in["milestone"].get<std::string>(), in.at("subject").get<std::string>()};
    return in.get<Finding>();
  } catch (const json::exception&) {
    return std::nullopt;
  }
}

std::string site_of(const Finding& finding) {
  return finding.kind + '\n' + finding.rule + '\n' + finding.location.text() + '\n' +
         (finding.related.empty() ? "" : finding.related.front().location.text());
}

} // namespace clforge::device::report
