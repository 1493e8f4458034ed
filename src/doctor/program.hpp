#pragma once

// Which loader a given program gets: its run path may lead to another than the system's.

#include "doctor/probe.hpp"
#include "doctor/report.hpp"

namespace clforge::doctor {

// The path of the loader for a program, a script or a shared library, or the loader's name if it
// would find none. The program is not run. Throws if there is no such file, or `ldd` refuses it.
std::string examine_program(const Probe& probe, const fs::path& program, Report& report);

} // namespace clforge::doctor
