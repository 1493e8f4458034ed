#pragma once

// A project's programs on a target.

#include "deploy/payload.hpp"
#include "project/cmake_model.hpp"

namespace clforge::deploy {

// Adds it in `bin`, with the kernels that its build put beside it.
void add_program(Payload& payload, const Artifact& program);

// Sends it, with its kernels and libraries, for this run, and runs it on this process's streams.
// `command` has its arguments and variables.
ExitStatus run_program(const Environment& environment, const Artifact& program, Command command);

} // namespace clforge::deploy
