#pragma once

// `--profile`, for the subcommands that run kernels on the built-in device.

#include "cli/command_line.hpp"
#include "support/process.hpp"

namespace clforge::cli {

void add_device_profile_option(Subcommand& command, std::string& name_or_file);

// What makes the device take the profile on; nothing if none was named.
Variables device_profile_variables(const std::string& name_or_file);

} // namespace clforge::cli
