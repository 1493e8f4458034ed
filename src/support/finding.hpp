#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clforge {

// A place in a file. Lines and columns count from 1, columns in bytes, and 0 means not known.
struct Location {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  // The columns to underline, with the end left out. Both are 0 for a caret alone.
  unsigned range_begin = 0;
  unsigned range_end = 0;
  // The text of the line, for an excerpt. It travels with the finding because the source may never
  // have been a file. Empty for no excerpt.
  std::string source_line;

  // "blur.cl:7:12", or as much of that as is known.
  std::string text() const;
  bool operator==(const Location&) const = default;
};

enum class Severity { note, warning, error };

// Something that check, sanitize or doctor has to tell. Only the first three members are required.
struct Finding {
  struct Related {
    Location location;
    std::string message;
  };
  struct Frame {
    std::string function;
    Location location;
  };
  // Replaces the location's range, which is empty for an insertion.
  struct Fix {
    Location location;
    std::string replacement;
  };

  std::string kind; // Such as "compile-error" or "data-race".
  Severity severity = Severity::error;
  std::string message;
  Location location;
  std::string rule; // A name within the kind, such as a lint's.
  std::string cause;
  std::string hint; // Each line is one hint.
  std::vector<Related> related;
  std::vector<Frame> stack; // Innermost first.
  std::vector<Fix> fixes;
  std::vector<std::string>
      profiles;            // The device profiles that it holds for, if several were asked.
  std::uint64_t count = 1; // How often it was seen.
};

std::string_view severity_name(Severity severity);
std::size_t count_of(const std::vector<Finding>& findings, Severity severity);

// Line `number` of `text`, without its end; empty if there is none. For `Location::source_line`.
std::string_view line_of(std::string_view text, unsigned number);

// A finding for people, ending in a newline. The first line has the form that editors parse.
// Control characters from the source never reach the terminal.
std::string finding_text(const Finding& finding, bool colour = false);
std::string findings_text(const std::vector<Finding>& findings, bool colour = false);

// `kind`, `severity`, `message`, `file`, `line`, `column` and `related` are always written, the
// rest where set. Reading gives back the same finding.
void to_json(nlohmann::json& out, const Finding& finding);
void from_json(const nlohmann::json& in, Finding& finding);
void to_json(nlohmann::json& out, const Location& location);
void from_json(const nlohmann::json& in, Location& location);

// `{"findings": [...]}`.
nlohmann::json findings_json(const std::vector<Finding>& findings);

// A SARIF 2.1.0 log of one run.
nlohmann::json findings_sarif(const std::vector<Finding>& findings, std::string_view tool_version);

} // namespace clforge
