#pragma once

// Causes in a GPU's device nodes: a sandbox hides one, or the user may not open it.

#include "doctor/hardware.hpp"

namespace clforge::doctor {

bool is_in_container(const Probe& probe);

// The first fault among nodes that the kernel has for this GPU.
std::optional<Problem> node_problem(const Probe& probe, const Gpu& gpu, const Paths& nodes);

} // namespace clforge::doctor
