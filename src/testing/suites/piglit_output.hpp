#pragma once

#include "support/run.hpp"
#include "testing/result.hpp"

namespace clforge::runner {

// The verdict on one of piglit's programs that has exited.
//
// A program prints `PIGLIT: {"subtest": {"NAME" : "pass"}}` for each part, without escaping the
// name, and `PIGLIT: {"result": "pass" }` at its end. `warn` fails: piglit also says it when it
// cannot find the device.
Outcome judge_piglit(RunResult result);

} // namespace clforge::runner
