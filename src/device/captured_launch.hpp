#pragma once

// What the device leaves for the command in the folder that `capture_folder_variable` names. Both
// come from one installation, and the folder does not outlast the run.

#include "protocol/messages.hpp"

#include <nlohmann/json.hpp>

namespace clforge::device {

// Grows by a byte with each launch of the chosen kernel, in whatever process.
inline constexpr const char* launch_count_file = "count";
// The launch, as CBOR. It is written before the kernel runs, when the inputs are whole.
inline constexpr const char* launch_file = "launch";

// The content of a value, buffer or image before the launch, and after it if that changed it.
inline std::string content_file(std::size_t argument, bool is_after) {
  return std::to_string(argument) + (is_after ? ".out" : ".in");
}

struct CapturedArgument {
  std::string name;
  std::string type; // With typedefs resolved.
  protocol::Argument::Kind kind = protocol::Argument::Kind::value;
  std::uint64_t size = 0;
  std::uint64_t address = 0; // Of a buffer or an image, to tell those that overlap.
  std::array<std::size_t, 3> image_size = {};
  std::array<unsigned, 2> image_format = {}; // Its channel order and type.
  unsigned sampler_bits = 0;
};

struct CapturedLaunch {
  std::string error;  // Why it could not be saved. Then the rest is empty.
  std::string source; // With its includes in place.
  std::string options;
  std::vector<std::size_t> global_size;
  std::vector<std::size_t> local_size;
  std::vector<std::size_t> global_offset;
  std::vector<CapturedArgument> arguments;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CapturedArgument, name, type, kind, size, address, image_size,
                                   image_format, sampler_bits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CapturedLaunch, error, source, options, global_size, local_size,
                                   global_offset, arguments)

} // namespace clforge::device
