#pragma once

// Starts the user's gdb with share/clforge/clforge.gdb, which in turn starts the program through
// `run_for_debugger`.

#include "support/process.hpp"

namespace clforge::sanitize {

// `words` are a program with its arguments, or a file of which the launches are replayed: all, or
// those whose names hold `filter`. `variables` reach the device.
ExitStatus run_debugger(const std::vector<std::string>& words, const std::string& filter,
                        const Variables& variables);

// Replaces this process with a program whose kernels a debugger can see.
[[noreturn]] void run_for_debugger(const std::vector<std::string>& words, Variables variables);

} // namespace clforge::sanitize
