#pragma once

#include "support/process.hpp"

namespace clforge {

// How to get a shell on a target. That is all in which ssh, adb and Slurm differ.
struct TargetAddress {
  enum class Kind { local, ssh, adb, slurm };

  // "local", "ssh:HOST", "adb[:SERIAL]" or "slurm[:PARTITION]". Throws for anything else.
  static TargetAddress parse(std::string_view text);

  Kind kind = Kind::local;
  std::string name;               // For reports.
  std::vector<std::string> shell; // Starts a POSIX shell there, which reads standard input.
  std::string hint;               // What to try if that fails.
};

// Each target once, except that each mention of Slurm is a job of its own.
std::vector<TargetAddress> parse_targets(const std::vector<std::string>& texts);

} // namespace clforge
