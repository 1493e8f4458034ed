#pragma once

#include "support/process.hpp"

#include <set>

namespace clforge::sanitize {

// Saves one launch of a program as a kernel test, in a new folder.
class Capture {
public:
  // `choice` is `KERNEL`, or `KERNEL:N` for its Nth launch. Without a `folder` it is named after
  // them. Throws if that exists.
  Capture(const std::string& choice, fs::path folder);

  // These make the built-in device save the launch.
  Variables variables() const;

  // Call it when the program has ended. Gives the test's file, or throws with the reason that there
  // is none. `launched` are the kernels that are known to have run.
  fs::path finish(const std::set<std::string>& launched) const;

private:
  std::string kernel_;
  std::uint64_t number_ = 1;
  fs::path folder_;
  std::optional<ScratchFolder> scratch_; // Beside the folder, so that files move by rename.
};

} // namespace clforge::sanitize
