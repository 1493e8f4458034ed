#pragma once

#include "testing/test_group.hpp"

namespace clforge::runner::cts {

// The last verdict of one CTS command on one device, for `--resume`. Each is a file of its own,
// written as the test ends, so a run that is killed loses only the tests in flight.
//
// The key covers the command, the device's names and versions, the environment's variables, and the
// size and time of the program, the loader and (if it is registered by its path) the driver.
class JournalEntry {
public:
  JournalEntry(const std::vector<std::string>& command, const Bench& bench);

  // The verdict, with a message that says when it was reached. Empty if it is absent or damaged.
  std::optional<Outcome> recall() const;
  // A crash or a timeout is not kept, since an interrupt or another limit may have caused it.
  // Warns if the verdict cannot be saved.
  void record(const Outcome& outcome) const;

private:
  fs::path file_;
};

} // namespace clforge::runner::cts
