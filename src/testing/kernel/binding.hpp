#pragma once

#include "device/check_selection.hpp"
#include "testing/launch.hpp"

namespace clforge::runner {

// A launch's arguments, matched to the parameters of the kernel that was built.
struct Binding {
  struct Slot {
    std::string title; // "argument 1 (`out`)".
    const LaunchArgument* input = nullptr;
    const LaunchArgument* output = nullptr;
  };

  protocol::Launch request;
  std::vector<Slot> slots; // One a parameter.
  // Legal mismatches of type, which are worth showing if the test fails.
  std::vector<std::string> notes;

  // The piece of what an argument starts with at `offset`: its input, or values that cannot pass.
  void read_content(std::size_t argument, std::uint64_t offset, std::string& piece) const;
};

// Throws, with the line, unless each parameter gets one argument that suits it.
// A device that checks needs no guards after buffers, and is told which buffers are unset.
Binding bind_arguments(const Launch& launch, const protocol::Signature& kernel,
                       const device::Checks& checks = {});

// Why the device cannot take the launch, if it cannot.
std::optional<std::string> beyond_device(const protocol::Launch& request,
                                         const DeviceProfile& device);

} // namespace clforge::runner
