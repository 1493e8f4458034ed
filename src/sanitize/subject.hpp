#pragma once

// What is run on the built-in device: a program, or the launches of a file.

#include "support/process.hpp"
#include "testing/discovery.hpp"

namespace clforge::sanitize {

// Whether the command line's words are a kernel test or `.sim` file, not a program. Throws if they
// are a mixture.
bool names_kernel_file(const std::vector<std::string>& words);

// Throws if such a file is absent, or is a kernel with no test.
void require_launches(const fs::path& file);

// With these a program sees the built-in device alone, as a device of any type.
Variables program_variables();

// The options that the project around the working folder gives its kernels.
runner::ProjectOptions project_options();

// Runs a program with this process's terminal and streams, and passes interrupts on to it. `poll`
// is called many times a second meanwhile. What it prints goes to the descriptor `output`.
ExitStatus run_in_foreground(const Command& command, const std::function<void()>& poll,
                             int output = STDOUT_FILENO);

// Runs each launch of a file, and prints each that fails. What kernels print or dump goes to
// `show`. The status is 1 if a launch failed. Throws if none could be started.
ExitStatus run_kernel_file(const fs::path& file, const Variables& variables,
                           const std::function<void(std::string_view)>& show,
                           const std::function<void()>& poll);

} // namespace clforge::sanitize
