#pragma once

// What a kernel takes and what a launch gives it, as all layers of the device see them.

#include "device/builtins/abi.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>

namespace clforge::device {

struct Parameter {
  enum class Kind { value, global, constant, local, image, sampler };
  enum class Access { none, read_only, write_only, read_write };

  Kind kind = Kind::value;
  std::size_t size = 0; // Of a value, as clSetKernelArg must give it.
  std::string name;
  std::string type_name;      // As written, without qualifiers: "real*".
  std::string base_type_name; // With typedefs resolved: "float*", "image2d_t".
  Access access = Access::none;
  bool is_const = false;
  bool is_restrict = false;
  bool is_volatile = false;
};

struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
  std::string attributes;                              // For CL_KERNEL_ATTRIBUTES.
  std::array<std::size_t, 3> required_local_size = {}; // Zeros without such an attribute.
  std::size_t local_bytes = 0;                         // Of the `local` variables in it.
  std::size_t private_bytes = 0;                       // Of one work-item.
  bool needs_uniform_groups = true;
};

// Memory is the host's own, wherever the core or the application put it, so any number of buffers
// can be alive. Each launch names the few that it can reach, with their bounds.
struct BufferArgument {
  std::byte* data = nullptr; // Null for a null pointer.
  std::size_t size = 0;
};

struct LocalArgument {
  std::size_t size = 0;
};

struct SamplerArgument {
  unsigned bits = 0; // As in abi.h.
};

using Argument = std::variant<std::vector<std::byte>, BufferArgument, LocalArgument, clforge_image,
                              SamplerArgument>;

// Dimensions past `dimensions` have size 1 and offset 0.
struct Range {
  unsigned dimensions = 1;
  std::array<std::size_t, 3> global_size = {1, 1, 1};
  std::array<std::size_t, 3> local_size = {1, 1, 1};
  std::array<std::size_t, 3> global_offset = {};

  // The last work-group may be smaller than the others.
  std::size_t groups_along(unsigned axis) const {
    return (global_size[axis] - 1) / local_size[axis] + 1;
  }
};

// An image has slices or layers, and never both.
inline std::size_t slice_count(const clforge_image& image) {
  return std::max(image.depth, image.array_size);
}

} // namespace clforge::device
