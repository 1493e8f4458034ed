#pragma once

#include <string>
#include <string_view>

namespace llvm {
class Module;
}

namespace clforge::compiler {

// LLVM 22's SPIR-V back end translates a few things wrongly, into modules that are not valid or
// give wrong results. The first function rewrites those in the IR, and the second in the module.
void avoid_spirv_faults(llvm::Module& module);
void repair_spirv(std::string& module, bool needs_half_arithmetic);
bool has_half_values(const llvm::Module& module);

// Why SPIRV-Tools refuses a module for an OpenCL environment; empty if it does not.
std::string spirv_fault(std::string_view module);

} // namespace clforge::compiler
