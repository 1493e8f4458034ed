#pragma once

#include <string>
#include <vector>

namespace clforge::agent {

// Prints the `FileFacts` of what exists among `patterns`, in their order and then by name, and
// gives the exit status. Each part of a pattern may hold one `*`; no other character is special.
int print_files(const std::vector<std::string>& patterns, std::size_t size);

} // namespace clforge::agent
