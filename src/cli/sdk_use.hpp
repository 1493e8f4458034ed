#pragma once

#include "cli/command_line.hpp"

namespace clforge::cli {

// Adds `list`, `exec`, `env` and `toolchain` to `clforge sdk`.
void add_sdk_uses(Subcommand group);

// `--env`, which chooses the SDK.
void add_sdk_environment_option(Subcommand& command, std::string& environment);

} // namespace clforge::cli
