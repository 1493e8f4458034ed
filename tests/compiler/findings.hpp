#pragma once

#include "harness/sandbox.hpp"
#include "support/finding.hpp"

namespace clforge::test {

// What `clforge check --json` finds. It is a failure unless the exit status agrees with that.
std::vector<Finding> check(const Sandbox& sandbox, std::vector<std::string> arguments);

// Each as "LINE RULE", or "LINE KIND" if it has no rule.
std::vector<std::string> summary(const std::vector<Finding>& findings);

} // namespace clforge::test
