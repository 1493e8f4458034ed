#pragma once

// How the device tells the command what it sees. All processes of a run append to one file, a line
// of JSON at a time. Both ends come from one installation, and the file does not outlast the run.

#include "support/finding.hpp"

#include <optional>
#include <variant>

namespace clforge::device::report {

// How far a process got. It lets the command say why nothing was checked.
struct Milestone {
  static constexpr const char* device_loaded = "loaded";
  static constexpr const char* build_failed = "build-failed";
  static constexpr const char* program_built = "built";
  static constexpr const char* kernel_checked = "checked";

  std::string what;
  std::string subject; // Such as a kernel's name.
};

using JournalEntry = std::variant<Finding, Milestone>;

// With its newline.
std::string journal_line(const JournalEntry& entry);

// Empty if the line is damaged.
std::optional<JournalEntry> parse_journal_line(std::string_view line);

// A place in the host's code, for a location's file: "/opt/app/blur+0x11c4".
std::string host_address(const std::string& module, std::uintptr_t offset);
// Its two parts, if `file` is one.
std::optional<std::pair<std::string, std::string>> split_host_address(const std::string& file);

// Findings are repeats of one another if this is equal: their kind, rule, location and first
// related location.
std::string site_of(const Finding& finding);

} // namespace clforge::device::report
