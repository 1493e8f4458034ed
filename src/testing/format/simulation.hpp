#pragma once

// Oclgrind's `.sim` files, as `oclgrind-kernel` 21.10 reads them: a program's file, a kernel's
// name, three global and three local sizes, and then a `<header>` and any values for each argument.

#include "testing/format/kernel_test.hpp"

namespace clforge::runner {

bool is_simulation(const fs::path& path);

// Throws, with the line, for anything malformed; so does its launch, which reads the arguments.
KernelTests parse_simulation(const fs::path& path);

// What `dump` prints for the piece of a buffer that starts at `offset`. The first piece has the
// heading, and the last the blank line.
std::string dump_text(const LaunchArgument& argument, std::string_view name, std::uint64_t offset,
                      std::string_view piece);

} // namespace clforge::runner
