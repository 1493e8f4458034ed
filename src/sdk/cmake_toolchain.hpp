#pragma once

#include "target/environment.hpp"

namespace clforge::sdk {

// `text` as one quoted argument of a CMake command.
std::string cmake_quote(std::string_view text);

// Lines of a CMake toolchain file that select the toolchain.
std::string cmake_compiler_lines(const Toolchain& toolchain);

// Lines that make CMake look in `prefixes` before the system, in a cross build too.
std::string cmake_search_lines(const std::vector<fs::path>& prefixes);

// The compilers and flags that a CMake toolchain file selects, as the user's CMake reports them.
Toolchain read_cmake_toolchain(const fs::path& file);

} // namespace clforge::sdk
