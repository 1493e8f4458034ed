#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>

namespace clforge::device::jit {

// Which values of an entry function are the same in all work-items of a work-group, and which
// blocks they all run equally often. In doubt the answer is no. It takes the kernel to be free of
// data races, so that a plain load from one address gives one value between two barriers.
//
// LLVM's own analysis answers only for targets that have divergent branches.
class Uniformity {
public:
  explicit Uniformity(llvm::Function& entry);

  bool is_uniform(const llvm::Value* value) const { return !varying_.contains(value); }
  bool is_uniform(const llvm::BasicBlock* block) const { return !divergent_.contains(block); }

private:
  void vary(const llvm::Value& value);
  void diverge(const llvm::BasicBlock& from, const llvm::BasicBlock* join);

  llvm::SmallPtrSet<const llvm::Value*, 32> varying_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 32> divergent_;
  std::vector<const llvm::Value*> pending_;
};

} // namespace clforge::device::jit
