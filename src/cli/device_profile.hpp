#pragma once

#include "support/process.hpp"

namespace clforge::cli {

// What makes the built-in device take on the profile of `--profile`; nothing if none was named.
Variables device_profile_variables(const std::string& name_or_file);

} // namespace clforge::cli
