#pragma once

#include "base/files.hpp"
#include "device/captured_launch.hpp"

namespace clforge::sanitize {

// Writes a launch into `folder` as a `.program_test` file, which it returns, with the kernel's
// source beside it. The contents move there from `raw`. Throws for what the format cannot say.
fs::path write_captured_test(const device::CapturedLaunch& launch, const std::string& kernel,
                             const fs::path& raw, const fs::path& folder);

} // namespace clforge::sanitize
