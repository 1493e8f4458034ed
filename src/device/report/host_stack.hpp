#pragma once

// Where the application called the device from.

#include "support/finding.hpp"

#include <array>

namespace clforge::device::report {

struct HostStack {
  // This thread's, now.
  static HostStack here();

  // Gives `finding` the frames outside the device and any loader, with the innermost as its
  // location. Each has the file that `host_address` makes; the command turns those into lines.
  void locate(Finding& finding) const;

  auto operator<=>(const HostStack&) const = default;

  std::array<void*, 20> returns = {}; // Null past the outermost.
};

} // namespace clforge::device::report
