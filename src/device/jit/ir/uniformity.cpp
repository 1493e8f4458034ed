#include "device/jit/ir/uniformity.hpp"

#include <llvm/Analysis/LoopInfo.h>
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
  propagate(entry);
}

Uniformity::Uniformity(const llvm::Loop& loop, const llvm::LoopInfo& loops)
    : loop_(&loop), loops_(&loops) {
  vary(loop.getHeader()->front());
  propagate(*loop.getHeader()->getParent());
}

void Uniformity::propagate(llvm::Function& function) {
  for (const llvm::Instruction& instruction : llvm::instructions(function))
    if (varies_by_itself(instruction))
      vary(instruction);

  const llvm::PostDominatorTree joins(function);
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
  if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
      loop_ &&
      (!loop_->contains(instruction) || instruction == loop_->getLoopLatch()->getTerminator()))
    return;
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
    // Those that run side by side come to a loop's header by one edge, and elsewhere by any.
    if (divergent_.insert(block).second)
      for (const llvm::Instruction& instruction : *block)
        if (!loop_ || (llvm::isa<llvm::PHINode>(instruction) && !loops_->isLoopHeader(block)))
          vary(instruction);
    llvm::append_range(blocks, llvm::successors(block));
  }
}

} // namespace clforge::device::jit
