#pragma once

#include "protocol/device_profile.hpp"

#include <clforge/program.hpp>

#include <variant>

// The command sends a request and the agent answers it, with its reply or with a `Failure`.
namespace clforge::protocol {

// Both sides come from one release; this catches a stale agent.
inline constexpr int version = 1;

struct Failure {
  std::string message;
  int status = 0;             // The driver's, if a call of it failed.
  bool is_refusal = false;    // The driver's compiler or loader refused the program.
  bool needs_restart = false; // A kernel failed as it ran, which can leave a device unusable.
};

// Loads the OpenCL library. The agent's environment makes it show one driver.
struct Open {
  int protocol = version;
  std::string library;
  std::string driver; // The driver's library, to find out why if it does not load.
};

struct OpenedDevice {
  DeviceProfile profile;
  unsigned platform_index = 0;
  unsigned device_index = 0; // Within its platform.
};

struct Opened {
  std::string library_file; // What the name in `Open` led to.
  std::vector<OpenedDevice> devices;
};

// Builds the program that later requests use.
struct Build {
  std::size_t device = 0; // An index into `Opened::devices`.
  std::vector<Source> sources;
  std::string binary; // Without sources: SPIR-V, a bundle or a driver's binary.
  std::string binary_name;
  std::vector<std::string> options;
  bool use_cache = true;
};

enum class AddressSpace { unknown, none, global, constant, local };

// All but the count of parameters is unknown without -cl-kernel-arg-info.
struct Parameter {
  std::string name;
  std::string type;
  AddressSpace space = AddressSpace::unknown;
};

struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
  std::vector<std::size_t> required_local_size; // Empty if the kernel has no such attribute.
};

struct Built {
  std::string log;
  std::vector<Signature> kernels;
  std::uint64_t resident_bytes = 0; // The agent's memory in use.
};

struct GetBinary {};

struct Binary {
  std::string bytes;
};

struct ImageShape {
  unsigned channel_order = 0;
  unsigned channel_type = 0;
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t depth = 0; // 0 for a 2D image.

  bool operator==(const ImageShape&) const = default;
};

struct SamplerState {
  bool normalized = false;
  unsigned addressing = 0;
  unsigned filter = 0;
};

struct Argument {
  enum class Kind { value, buffer, image, sampler, local, null, local_or_null };
  enum class Access { read_write, read_only, write_only };

  Kind kind = Kind::value;
  std::uint64_t size = 0; // In bytes.
  bool is_input = true;
  bool is_output = false;
  bool is_guarded = false; // Watch the bytes after the buffer.
  ImageShape image;
  SamplerState sampler;
  Access access = Access::read_write; // Of a buffer, by kernels.
  bool is_unset = false; // Tell the driver that the content is undefined, once it is in place.

  bool has_content() const {
    return kind == Kind::value || kind == Kind::buffer || kind == Kind::image;
  }
};

// Runs a kernel. Data frames follow it with the content of each argument that has any, in order.
// Data frames follow its reply with the content of each output. No frame spans two arguments.
struct Launch {
  std::string kernel;
  std::vector<std::size_t> global_size;
  std::vector<std::size_t> local_size;    // Empty lets the driver choose.
  std::vector<std::size_t> global_offset; // May be empty.
  std::vector<Argument> arguments;
};

struct Overrun {
  std::size_t argument = 0;
  std::uint64_t offset = 0; // Of the first byte that changed, from the buffer's start.
};

struct Launched {
  std::vector<Overrun> overruns;
};

using Message =
    std::variant<Failure, Open, Opened, Build, Built, GetBinary, Binary, Launch, Launched>;

// As CBOR.
std::string encode(const Message& message);
// Throws `Error` for anything that `encode` does not make.
Message decode(std::string_view bytes);

} // namespace clforge::protocol
