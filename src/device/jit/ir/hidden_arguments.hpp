#pragma once

namespace llvm {
class Function;
class Value;
} // namespace llvm

namespace clforge::device::jit {

class Reach;

// Hands `item` down from `entry` to each function of `reach` that calls `work_item`, and removes
// that.
void pass_work_item(llvm::Function& work_item, const Reach& reach, llvm::Function& entry,
                    llvm::Value* item);

} // namespace clforge::device::jit
