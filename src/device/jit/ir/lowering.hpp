#pragma once

// The steps from an executable's module to one that the host's code generator can take, in the
// order in which `make_object` takes them.

#include "device/jit/ir/reach.hpp"
#include "device/jit/object.hpp"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace clforge::device::jit {

bool has_barriers(const llvm::Module& module);

// Removes all that the kernel cannot reach from its lazily read module. What stays is renamed, so
// that a user's `memcpy` or `sinf` is never taken for the C library's. Program-scope variables are
// defined if the kernel is the initializer, and are otherwise left for the loader to find there.
void isolate(llvm::Function& kernel);

// Gives the module the host's layout, and its functions the host's conventions.
void retarget(llvm::Function& kernel, const llvm::TargetMachine& host);

// Settles what OpenCL leaves open and LLVM would settle differently in each tier, or with a signal:
// signed integers wrap, a division that would trap divides by 1, conversions to integers saturate,
// `a * b + c` is fused exactly if the processor can do that, and no fast-math permission is used.
void define_arithmetic(llvm::Function& kernel, bool has_fma);

// A call of it gives the `clforge_work_item`, until `add_entry` passes that as an argument.
llvm::FunctionCallee work_item_function(llvm::Module& module);

// To the work-group's memory.
void move_local_variables(llvm::Module& module, const Reach::LocalLayout& layout);

// Passes the work-item to each function that
// needs it, and returns a new function of the type `Entry` that calls the kernel, which may have
// been replaced.
llvm::Function& add_entry(llvm::Function& kernel, const std::optional<Shape>& shape);

} // namespace clforge::device::jit
