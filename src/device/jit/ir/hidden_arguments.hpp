#pragma once

// Parameters that functions get and the source does not show. Each comes after all others.

namespace llvm {
class Function;
class Module;
class Value;
} // namespace llvm

namespace clforge::device::jit {

class Reach;

// Makes functions return structs through a pointer. For NVPTX, Clang returns them as LLVM values,
// which lose those bytes of a union that are padding in one member, and take seconds to compile if
// they hold an array.
void return_in_memory(llvm::Module& module);

// Hands `item` down from `entry` to each function of `reach` that calls `work_item`, and removes
// that.
void pass_work_item(llvm::Function& work_item, const Reach& reach, llvm::Function& entry,
                    llvm::Value* item);

} // namespace clforge::device::jit
