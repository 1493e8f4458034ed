#pragma once

#include "cli/command_line.hpp"

namespace clforge::cli {

// `T` is a string, or a vector of them for a subcommand that takes several targets.
template <class T>
void add_target_option(Subcommand& command, T& value) {
  command.option("--target", value, "TARGET",
                 "ssh:HOST, adb[:SERIAL], slurm[:PARTITION] or local (default: the environment's)");
}

} // namespace clforge::cli
