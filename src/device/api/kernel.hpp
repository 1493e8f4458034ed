#pragma once

#include "device/api/handles.hpp"
#include "device/core/kernel.hpp"

namespace clforge::device::api {

// "argument 2 (`float* out`) of kernel `blur`".
std::string argument_title(const Signature& kernel, std::size_t index);

} // namespace clforge::device::api
