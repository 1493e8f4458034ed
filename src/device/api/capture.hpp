#pragma once

// The device's part of `clforge sanitize --capture`: it saves one launch as it is, in the files of
// device/captured_launch.hpp. The command makes a test of them.

#include "device/core/kernel.hpp"

namespace clforge::device::api {

bool wants_capture_of(const core::Kernel& kernel);

// `work`, which saves the launch too if it turns out to be the chosen one of that kernel.
core::Event::Work with_capture(core::Event::Work work, const core::Kernel& kernel,
                               const Range& range);

} // namespace clforge::device::api
