#pragma once

#include "cli/command_line.hpp"

namespace clforge::cli {

// Each adds one subcommand, and is defined in the file of that name.

} // namespace clforge::cli
