#include "device/jit/ir/uniformity.hpp"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>

namespace clforge::device::jit {
namespace {

bool varies_by_itself(const llvm::Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    return !load->isSimple();
  return llvm::isa<llvm::AllocaInst>(instruction) || instruction.mayReadOrWriteMemory();
}

} // namespace

Uniformity::Uniformity(llvm::Function& entry) {
  for (const llvm::Argument& id : llvm::drop_begin(entry.args(), 2))
    vary(id);
  for (const llvm::Instruction& instruction : llvm::instructions(entry))
    if (varies_by_itself(instruction))
      vary(instruction);

  const llvm::PostDominatorTree joins(entry);
  while (!pending_.empty()) {
    const llvm::Value* value = pending_.back();
    pending_.pop_back();
    for (const llvm::User* user : value->users())
      vary(*user);
    if (const auto* branch = llvm::dyn_cast<llvm::Instruction>(value);
        branch && branch->isTerminator() && branch->getNumSuccessors() > 1 &&
        is_uniform(branch->getParent()))
      diverge(*branch->getParent(), joins.getNode(branch->getParent())->getIDom()->getBlock());
  }
}

void Uniformity::vary(const llvm::Value& value) {
  if (varying_.insert(&value).second)
    pending_.push_back(&value);
}

// Work-items part after `from` and are together again at `join`, which is null for the return.
void Uniformity::diverge(const llvm::BasicBlock& from, const llvm::BasicBlock* join) {
  if (join)
    for (const llvm::PHINode& choice : join->phis())
      vary(choice);
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen;
  llvm::SmallVector<const llvm::BasicBlock*> blocks(llvm::successors(&from));
  while (!blocks.empty()) {
    const llvm::BasicBlock* block = blocks.pop_back_val();
    if (block == join || !seen.insert(block).second)
      continue;
    if (divergent_.insert(block).second)
      for (const llvm::Instruction& instruction : *block)
        vary(instruction);
    llvm::append_range(blocks, llvm::successors(block));
  }
}

} // namespace clforge::device::jit
