#pragma once

#include "support/process.hpp"

namespace clforge {

// A stream's output, bounded: past the limit it keeps the start and the end.
class CapturedOutput {
public:
  explicit CapturedOutput(std::size_t limit) : limit_(limit) {}

  // Takes what one read of `source` gives, and closes `source` at its end.
  void read_from(Descriptor& source);
  // Takes what `source` holds now, without waiting.
  void drain(Descriptor& source);
  // All that is kept, leaving this empty.
  std::string take();

private:
  std::size_t limit_;
  std::string text_;
  std::size_t dropped_ = 0;
};

// The timeout for `poll` that ends at `deadline`, or after `at_most` if that is sooner.
int poll_timeout(Clock::time_point deadline, std::chrono::milliseconds at_most);

struct RunOptions {
  std::optional<Seconds> timeout;
  std::string input;
  bool merge_errors = false; // Standard error joins `output`.
  fs::path log;              // If set, both streams are appended to this file instead.
  bool may_prompt = false;   // As in SpawnOptions.
  std::size_t output_limit = std::size_t{64} << 20;
};

struct RunResult {
  ExitStatus status;
  bool timed_out = false;
  std::string output;
  std::string errors;

  bool ok() const { return !timed_out && status.ok(); }
};

// Runs a command to its end, and kills whatever it left running. Throws if it cannot start.
RunResult run(const Command& command, const RunOptions& options = {});

} // namespace clforge
