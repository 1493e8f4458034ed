#pragma once

#include "sdk/installed.hpp"

namespace clforge::sdk {

// Runs a kernel through the generation's loader on every device, and reports each: those of the
// SDK's drivers if it has any, and otherwise the host's. False if there are drivers and none works,
// or a device fails. An SDK without a loader, or a machine without a driver, has nothing to try.
bool try_kernel(const Generation& generation);

// Runs the same kernel on the host's drivers, silently and whatever comes of it. Drivers keep what
// they compile, so doing this while components build makes `try_kernel` quick.
void rehearse_kernel();

} // namespace clforge::sdk
