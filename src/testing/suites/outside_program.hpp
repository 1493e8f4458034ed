#pragma once

#include "testing/test_group.hpp"

namespace clforge::runner {

// Runs a program of another project, which was built beforehand, with the bench's driver alone in
// sight and through the environment's library, whichever one the program was linked to.
RunResult run_outside_program(Command command, const Bench& bench, Seconds timeout);

// A skip, if the bench is on a target, where this machine's copy of such a program is not.
std::optional<Outcome> beyond_target(const Bench& bench);

// The profiles of the devices that the bench's platform lists before the bench's own.
std::vector<const DeviceProfile*> earlier_devices(const Bench& bench);

// A group of one test that needs a device.
TestGroup sole_device_test(std::string name, std::string label,
                           std::function<Outcome(const Bench&)> test);

} // namespace clforge::runner
