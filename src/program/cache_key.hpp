#pragma once

#include "program/api.hpp"

#include <optional>

namespace clforge {

// The key of what `device` makes of `content`: source with all its includes, or SPIR-V. It covers
// the options, the device, the driver's version and file, and the variables that drivers read.
// Empty if the options or those variables bring in files that the key cannot cover.
std::optional<std::string> cache_key(const Api& api, cl_device_id device, std::string_view content,
                                     std::string_view options);

} // namespace clforge
