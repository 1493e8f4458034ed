#pragma once

#include "testing/format/words.hpp"
#include "testing/result.hpp"

namespace clforge::runner {

// What a test expects of a build. Host and kernel tests state it with the same keys.
struct BuildExpectation {
  bool must_fail = false;
  std::vector<std::string> error_texts; // Each must be in the log of that failure.

  // Adds the keys that state it. They write to this object.
  void add_keys(KeyTable& table);

  Outcome judge_success() const;
  // A build that fails for want of a file proves nothing, unless that is the error expected.
  Outcome judge_failure(const std::string& log) const;
};

} // namespace clforge::runner
