#pragma once

#include "device/api/handles.hpp"
#include "device/core/program.hpp"

namespace clforge::device::api {

// Refuses with CL_INVALID_PROGRAM_EXECUTABLE unless it has been built.
std::shared_ptr<const jit::Program> executable_of(const core::Program& program);

// In the order of the source.
std::vector<std::string> kernel_names(const jit::Program& executable);

} // namespace clforge::device::api
