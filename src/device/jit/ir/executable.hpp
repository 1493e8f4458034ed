#pragma once

// What makes a module an executable, and what it then tells of its kernels.

#include "device/jit/bitcode.hpp"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace clforge::device::jit {

// Adds the function `initializer_name` if there are program-scope variables or constructors.
void add_initializer(llvm::Module& module);

// One error for each thing that keeps a kernel from running. They have a location if the module has
// debug information.
std::vector<Finding> faults_of(llvm::Module& module, const Executable& limits);

// Fills in all of `bitcode` but its bytes.
void describe(llvm::Module& module, Bitcode& bitcode);

Signature signature_of(llvm::Function& kernel);

} // namespace clforge::device::jit
