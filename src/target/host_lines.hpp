#pragma once

#include "support/finding.hpp"

#include <map>

namespace clforge {

// Turns the addresses that the built-in device gives for an application's frames into functions and
// lines, with the user's addr2line. What that cannot tell stays an address.
class HostLines {
public:
  // The location becomes the innermost frame that has a line outside the system's headers.
  void resolve(Finding& finding);

private:
  void look_up(const std::string& module, const std::vector<std::string>& offsets);

  // An address in inlined code has several frames.
  std::map<std::string, std::vector<Finding::Frame>> frames_;
};

} // namespace clforge
