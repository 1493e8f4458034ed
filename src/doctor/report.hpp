#pragma once

#include "support/finding.hpp"

namespace clforge::doctor {

// One way to mend a fault. It is for the user to carry out, on the machine that was examined.
struct Remedy {
  std::string text;
  std::string command; // For a POSIX shell; empty if no command can do it.
};

struct Problem {
  std::string link;  // "loader", "registration", "driver", "hardware", "device" or "toolchain".
  std::string cause; // Its name in docs/doctor.md.
  Severity severity = Severity::error;
  std::string message;
  std::string detail;
  std::vector<Remedy> remedies; // The best comes first.
};

// A link of the chain that was tried.
struct Step {
  enum class Status { ok, broken, idle };

  Status status = Status::ok;
  std::string link;
  std::string subject;
  std::string detail;
};

struct Report {
  std::vector<Step> steps;
  std::vector<Problem> problems;

  void append(const Report& more);
  bool has_errors() const;
  std::string text(bool colour) const;
  std::string json() const;
};

// For a fault that breaks the chain only in some cases.
inline Severity error_if(bool is_error) {
  return is_error ? Severity::error : Severity::warning;
}

} // namespace clforge::doctor
