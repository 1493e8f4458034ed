#pragma once

// What the device was asked to check, and where its findings go. All of it is thread-safe.

#include "device/check_selection.hpp"
#include "support/finding.hpp"

namespace clforge::device::report {

// From the environment, at the first call. Throws, each time, if the variable is malformed.
const Checks& checks();

// Whether gdb started this process to debug its kernels.
bool is_debugging();

// Whether programs need debug information, and names for their files.
bool needs_sources();

// For the versions of the platform and driver, which applications' caches key on. It keeps binaries
// without debug information from a run that needs it, and all binaries from one that captures.
std::string version_suffix();

// Passes a finding on at once, so that it survives a crash. Empty `source_line`s are filled in. Of
// the findings with one `site_of`, the first is shown and the others add their counts. It needs
// under 16 KiB of stack.
void finding(Finding finding);

// If this is being debugged, shows the finding unless that has been done, and stops gdb.
void stop_in_debugger(const Finding& finding);

// Stops gdb in the innermost frame of the user's on this stack.
void stop_here();

// For a finding of a kernel, `stop_in_debugger` leaves it to `stop` to call that.
void route_kernel_stops(void (*stop)());

// Passes on one of journal.hpp's milestones, the first time.
void reached(const char* milestone, std::string_view subject = {});

// Call it for each launch that is checked.
void kernel_checked(std::string_view name);

} // namespace clforge::device::report
