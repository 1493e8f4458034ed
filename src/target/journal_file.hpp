#pragma once

#include "device/report/journal.hpp"
#include "support/process.hpp"
#include "target/host_lines.hpp"

namespace clforge {

// The command's end of device/report/journal.hpp: a temporary file that processes append to.
class JournalFile {
public:
  JournalFile();

  // Makes the built-in device write here, in a process that gets `variables`.
  void name_in(Variables& variables) const;

  // Hands over each entry that has come since the last call. Findings have lines for the host's
  // frames, and paths as the user would type them.
  void read(const std::function<void(device::report::JournalEntry)>& take);

  // The same for findings alone, with repeats folded.
  std::vector<Finding> take_findings();

private:
  ScratchFolder folder_;
  Descriptor file_;
  std::string unfinished_;
  HostLines host_lines_;
};

// Findings, of which each site is kept once.
class FindingSet {
public:
  // False for a repeat, which only adds its count.
  bool add(const Finding& finding);

  // In an order that does not depend on timing.
  std::vector<Finding> sorted() const;

private:
  std::map<std::tuple<std::string, unsigned, unsigned, std::string>, Finding> sites_;
};

} // namespace clforge
