#pragma once

#include "target/devices.hpp"
#include "testing/format/kernel_test.hpp"

namespace clforge::runner {

// Why a test's program is not for this device, if it is not.
std::optional<std::string> why_not_built(const KernelProgram& program, const DeviceProfile& device);

// Otherwise, how to build it. `project_options` go before the file's own.
protocol::Build build_request(const KernelTests& tests,
                              const std::vector<std::string>& project_options, const Device& device,
                              bool use_cache);

} // namespace clforge::runner
