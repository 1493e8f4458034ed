#include "target/journal_file.hpp"

#include "device/settings.hpp"
#include "support/terminal.hpp"

#include <clforge/error.hpp>

#include <fcntl.h>

#include <array>

namespace clforge {
namespace {

using device::report::JournalEntry;

void shorten_paths(Finding& finding) {
  const auto shorten = [](Location& location) {
    if (location.file.starts_with('/'))
      location.file = display_path(location.file);
  };
  shorten(finding.location);
  for (Finding::Related& related : finding.related)
    shorten(related.location);
  for (Finding::Frame& frame : finding.stack)
    shorten(frame.location);
}

} // namespace

JournalFile::JournalFile()
    : file_(::open((folder_.path() / "journal").c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0600)) {
  if (!file_)
    throw Error("cannot make a file for findings").because(errno_text()).hint("check TMPDIR");
}

void JournalFile::name_in(Variables& variables) const {
  variables[device::journal_variable] = fs::absolute(folder_.path() / "journal");
}

void JournalFile::read(const std::function<void(JournalEntry)>& take) {
  std::array<char, 16384> block = {};
  for (ssize_t size = 0; (size = ::read(file_.get(), block.data(), block.size())) > 0;) {
    unfinished_.append(block.data(), size);
    std::string_view rest = unfinished_;
    for (std::size_t end = 0; (end = rest.find('\n')) != rest.npos; rest.remove_prefix(end + 1)) {
      // To drop a damaged line could turn a finding into a pass.
      JournalEntry entry = device::report::parse_journal_line(rest.substr(0, end))
                               .value_or(Finding{.kind = "lost-finding",
                                                 .message = "a report of the device is damaged",
                                                 .hint = "check that TMPDIR has room"});
      if (auto* finding = std::get_if<Finding>(&entry)) {
        host_lines_.resolve(*finding);
        shorten_paths(*finding);
      }
      take(std::move(entry));
    }
    unfinished_.erase(0, unfinished_.size() - rest.size());
  }
}

std::vector<Finding> JournalFile::take_findings() {
  FindingSet findings;
  read([&](const JournalEntry& entry) {
    if (const auto* finding = std::get_if<Finding>(&entry))
      findings.add(*finding);
  });
  return findings.sorted();
}

bool FindingSet::add(const Finding& finding) {
  const Location& at = finding.location;
  const auto [site, is_new] =
      sites_.try_emplace({at.file, at.line, at.column, device::report::site_of(finding)}, finding);
  if (!is_new)
    site->second.count += finding.count;
  return is_new;
}

std::vector<Finding> FindingSet::sorted() const {
  std::vector<Finding> all;
  all.reserve(sites_.size());
  for (const auto& site : sites_)
    all.push_back(site.second);
  return all;
}

} // namespace clforge
