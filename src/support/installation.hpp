#pragma once

#include "base/files.hpp"

namespace clforge {

// Where clforge's own parts are. All are found from the running program, so a tree can be moved.

std::string_view version();

// A helper program, such as `clforge-agent`. Throws if the installation lacks it.
fs::path installed_program(std::string_view name);

// A library under lib/clforge, where no loader looks. Throws if the installation lacks it.
fs::path installed_driver(std::string_view name);

// A file or folder under share/clforge. Throws if the installation lacks it.
fs::path installed_data(std::string_view name);

} // namespace clforge
