#pragma once

#include "testing/format/host_test.hpp"
#include "testing/test_group.hpp"

namespace clforge::runner {

// The exit status by which a program says that it does not apply, as in Automake.
inline constexpr int skip_status = 77;

// Compiles, and never links.
Outcome run_header_test(const HostTest& test, const Bench& bench);
// Links, and never runs.
Outcome run_link_test(const HostTest& test, const Bench& bench);
// Builds, and runs in the test's folder with the bench's driver alone in sight.
Outcome run_program_test(const HostTest& test, const Bench& bench);

// Runs any program so. CLFORGE_PLATFORM_INDEX and CLFORGE_DEVICE_INDEX say which device is meant.
RunResult run_on_device(Command command, const Bench& bench, Seconds timeout,
                        std::size_t output_limit = 32768);
// A timeout or a crash, if the program ended in one.
std::optional<Outcome> abnormal_end(const RunResult& result, Seconds timeout);

} // namespace clforge::runner
