#pragma once

#include "protocol/messages.hpp"
#include "testing/format/values.hpp"

namespace clforge::runner {

struct Tolerance {
  enum class Unit { absolute, ulp, relative };

  Unit unit = Unit::absolute;
  double amount = 0;
  std::uint64_t steps = 0; // For integers, which a double cannot all hold.
};

// What a launch gives to one parameter, or expects of it afterwards.
struct LaunchArgument {
  enum class Dump { none, decimal, hexadecimal };

  std::string key; // The parameter's index or name.
  Place place;
  bool is_output = false;
  protocol::Argument::Kind kind = protocol::Argument::Kind::value;
  Values values; // For local memory and NULL, only their size.
  Tolerance tolerance;
  protocol::ImageShape image;
  protocol::SamplerState sampler;
  protocol::Argument::Access access = protocol::Argument::Access::read_write;
  bool is_unset = false;  // The kernel must not use the values that it starts with.
  Dump dump = Dump::none; // How to show an input after the launch.
};

// One run of a kernel with what it should give. Every test format parses into this.
struct Launch {
  Place place;
  std::string kernel; // Empty for a program's only kernel.
  std::vector<std::size_t> global_size = {1};
  // Unset means the kernel's `reqd_work_group_size` or else 1, and empty lets the driver choose.
  std::optional<std::vector<std::size_t>> local_size;
  std::vector<std::size_t> global_offset;
  std::vector<LaunchArgument> arguments;
  bool expects_mismatch = false;
  std::optional<Seconds> timeout;
  std::string note; // Something legal but surprising in the test, to show if it fails.
};

} // namespace clforge::runner
