#pragma once

#include "base/files.hpp"
#include "compiler/job.hpp"

namespace clforge::compiler {

// Compiles a job's program to the form that it asks for. What a driver is known to refuse is an
// error in the report, and gives no output. LLVM's back ends may end the process on a fault.
// `data` is clforge's share/clforge.
Outcome emit(const Job& job, const fs::path& data);

} // namespace clforge::compiler
