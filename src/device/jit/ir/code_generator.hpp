#pragma once

// LLVM's back end for this processor. Thread-safe.

#include <memory>
#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace clforge::device::jit {

// For one job. Throws if LLVM lacks this processor.
std::shared_ptr<llvm::TargetMachine> borrow_machine(bool optimising);

bool host_has_fma();

// Gives relocatable ELF, and tells the module's `Context` the size of each frame.
std::string emit(llvm::Module& module, llvm::TargetMachine& machine, bool is_checked);

} // namespace clforge::device::jit
