#pragma once

// Causes in NVIDIA's kernel modules: one is not loaded, or is of another version than the library.

#include "doctor/hardware.hpp"

namespace clforge::doctor {

// Why NVIDIA's installed driver, `library`, does not offer this GPU.
std::optional<Problem> nvidia_problem(const Probe& probe, const Gpu& gpu, const File& library);

} // namespace clforge::doctor
