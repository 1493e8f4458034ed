#pragma once

#include <string>
#include <string_view>

namespace clforge {

// An OpenCL status by name and number: "CL_INVALID_VALUE (-30)".
std::string status_text(int status);

// Throws "ACTION failed with STATUS" unless `status` is CL_SUCCESS.
void check_status(int status, std::string_view action);

} // namespace clforge
