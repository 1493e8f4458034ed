#pragma once

#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace clforge::compiler {

// Runs a pipeline, written as for `opt -passes=`. `machine` may be null.
void run_passes(llvm::Module& module, llvm::TargetMachine* machine, const std::string& pipeline);

} // namespace clforge::compiler
