#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace clforge::device::jit {

// Which values are the same in work-items that run together, and which blocks they all run equally
// often. In doubt the answer is no. It takes the kernel to be free of data races, so that a plain
// load from one address gives one value between two barriers.
//
// LLVM's own analysis answers only for targets that have divergent branches.
class Uniformity {
public:
  // Among all work-items of an entry function.
  explicit Uniformity(llvm::Function& entry);
  // Among those turns of a loop over work-items that reach the value side by side. The loop's one
  // phi is the local id. It must be reducible, and in LLVM's simplified and closed forms.
  Uniformity(const llvm::Loop& loop, const llvm::LoopInfo& loops);

  bool is_uniform(const llvm::Value* value) const { return !varying_.contains(value); }
  bool is_uniform(const llvm::BasicBlock* block) const { return !divergent_.contains(block); }

private:
  void propagate(llvm::Function& function);
  void vary(const llvm::Value& value);
  void diverge(const llvm::BasicBlock& from, const llvm::BasicBlock* join);

  const llvm::Loop* loop_ = nullptr;
  const llvm::LoopInfo* loops_ = nullptr;
  llvm::SmallPtrSet<const llvm::Value*, 32> varying_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 32> divergent_;
  std::vector<const llvm::Value*> pending_;
};

} // namespace clforge::device::jit
