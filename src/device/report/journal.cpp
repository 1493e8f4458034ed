#include "device/report/journal.hpp"

#include <nlohmann/json.hpp>

#include <charconv>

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

std::string host_address(const std::string& module, std::uintptr_t offset) {
  std::array<char, 17> digits = {};
  std::to_chars(digits.data(), &digits.back(), offset, 16);
  return module + "+0x" + digits.data();
}

std::optional<std::pair<std::string, std::string>> split_host_address(const std::string& file) {
  const std::size_t plus = file.rfind("+0x");
  if (plus == file.npos || file.find_first_not_of("0123456789abcdef", plus + 3) != file.npos)
    return std::nullopt;
  return {{file.substr(0, plus), file.substr(plus + 1)}};
}

std::string site_of(const Finding& finding) {
  return finding.kind + '\n' + finding.rule + '\n' + finding.location.text() + '\n' +
         (finding.related.empty() ? "" : finding.related.front().location.text());
}

} // namespace clforge::device::report
