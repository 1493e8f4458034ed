#pragma once

#include "testing/format/words.hpp"
#include "testing/result.hpp"

namespace clforge::runner {

// What a test expects of a build. Host and kernel tests state it with the same keys.
struct BuildExpectation {
  bool must_fail = false;
  std::vector<std::string> error_texts; // Each must be in the message of an error.

  // Adds the keys that state it. They write to this object.
  void add_keys(KeyTable& table);

  Outcome judge_success() const;

  // Builds a program that holds nothing in the same way, and gives the log if that fails too.
  using Control = std::function<std::optional<std::string>()>;
  // A build that fails for want of a file or of `main`, or whatever the source, proves nothing
  // unless that is the error expected.
  Outcome judge_failure(const std::string& log, const Control& build_empty_program) const;
};

} // namespace clforge::runner
