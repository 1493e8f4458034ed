#pragma once

#include <clforge/program.hpp>

namespace clforge {

// Each log that says anything, under its device's name.
std::string logs_text(const std::vector<BuildLog>& logs);

// The error for a program, called `name`, that the driver refused with `status`.
BuildError build_error(std::string_view name, const std::vector<std::string>& options,
                       cl_int status, std::vector<BuildLog> logs);

} // namespace clforge
