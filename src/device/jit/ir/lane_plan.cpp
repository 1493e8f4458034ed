#include "device/jit/ir/lane_plan.hpp"

#include "device/jit/ir/group_loops.hpp"
#include "device/jit/ir/reach.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

#include <bit>
#include <cmath>

namespace clforge::device::jit {
namespace {

using llvm::Instruction;

constexpr unsigned min_lanes = 4;
constexpr unsigned max_lanes = 16;
// Larger strides are of no use, and products of these cannot overflow.
constexpr std::int64_t max_stride = 1 << 20;
// With this few blocks and no loop, LLVM's vectoriser does as well and knows the processor better.
constexpr std::size_t few_blocks = 6;

bool fits_in_lanes(const Instruction& instruction, bool allow_vectors) {
  const auto fits = [&](const llvm::Value* value) {
    llvm::Type* type = allow_vectors ? value->getType()->getScalarType() : value->getType();
    return type->isVoidTy() || type->isLabelTy() || type->isMetadataTy() ||
           llvm::VectorType::isValidElementType(type);
  };
  if (!fits(&instruction) || !llvm::all_of(instruction.operands(), fits))
    return false;
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
    return llvm::isa<llvm::AssumeInst, llvm::NoAliasScopeDeclInst>(call) ||
           (call->doesNotAccessMemory() && call->getCalledFunction()->isDeclaration() &&
            !call->getType()->isVoidTy());
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
    return !instruction.isAtomic() && !instruction.isVolatile() &&
           !llvm::getLoadStoreType(&instruction)->isIntegerTy(1);
  return !instruction.mayReadOrWriteMemory();
}

} // namespace

std::optional<LanePlan> LanePlan::make(llvm::Loop& loop, llvm::LoopInfo& loops, const Shape& shape,
                                       bool allow_vectors) {
  if (!llvm::findOptionMDForLoop(&loop, work_item_loop_hint) || !loop.isLoopSimplifyForm() ||
      loop.getExitingBlock() != loop.getLoopLatch() ||
      !llvm::hasSingleElement(loop.getHeader()->phis()) ||
      loop.getCanonicalInductionVariable() != &loop.getHeader()->front() ||
      (loop.isInnermost() && loop.getNumBlocks() <= few_blocks))
    return std::nullopt;
  const std::uint64_t turns = *llvm::find_if(shape.local_size, [](auto size) { return size > 1; });
  const unsigned lanes = 1U << std::countr_zero(turns | max_lanes);
  llvm::LoopBlocksRPO order(&loop);
  order.perform(&loops);
  if (lanes < min_lanes || llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops))
    return std::nullopt;
  for (const llvm::BasicBlock* block : order)
    if (!loops.getLoopFor(block)->isLoopSimplifyForm() ||
        !llvm::isa<llvm::BranchInst>(block->getTerminator()) ||
        !llvm::all_of(*block, [&](const auto& at) { return fits_in_lanes(at, allow_vectors); }))
      return std::nullopt;

  LanePlan plan(loop, loops);
  plan.blocks.assign(order.begin(), order.end());
  plan.turns = turns;
  plan.lanes = lanes;
  plan.find_strides();
  return plan.pays() ? std::optional(std::move(plan)) : std::nullopt;
}

std::optional<LanePlan::Extension> LanePlan::as_extension(Instruction& instruction) {
  namespace pattern = llvm::PatternMatch;
  llvm::Value* source = nullptr;
  if (llvm::isa<llvm::SExtInst, llvm::ZExtInst>(instruction))
    return Extension{instruction.getOperand(0),
                     instruction.getOperand(0)->getType()->getScalarSizeInBits(),
                     llvm::isa<llvm::SExtInst>(instruction)};
  if (const llvm::APInt* mask = nullptr;
      pattern::match(&instruction,
                     pattern::m_And(pattern::m_Value(source), pattern::m_APInt(mask))) &&
      mask->isMask())
    return Extension{source, mask->countr_one(), false};
  if (const auto half = pattern::m_SpecificInt(32);
      instruction.getType()->isIntegerTy(64) &&
      pattern::match(&instruction,
                     pattern::m_AShr(pattern::m_Shl(pattern::m_Value(source), half), half)))
    return Extension{source, 32, true};
  return std::nullopt;
}

std::optional<std::int64_t> LanePlan::stride(const llvm::Value* value) const {
  if (uniformity.is_uniform(value))
    return 0;
  const auto found = strides_.find(value);
  return found == strides_.end() ? std::nullopt : std::optional(found->second);
}

bool LanePlan::is_consecutive(const Instruction& access) const {
  return stride(llvm::getLoadStorePointerOperand(&access)) ==
         access.getDataLayout().getTypeAllocSize(llvm::getLoadStoreType(&access));
}

std::optional<std::int64_t> LanePlan::stride_from_operands(Instruction& instruction) const {
  std::optional<std::int64_t> sum = 0;
  const auto add = [&](const llvm::Value* value, std::int64_t factor) {
    const auto step = stride(value);
    if (!sum || !step || (*step != 0 && (factor > max_stride || factor < -max_stride)))
      return sum = std::nullopt;
    return sum = *sum + *step * factor;
  };
  if (instruction.getType()->isVectorTy() || instruction.getType()->getScalarSizeInBits() > 64)
    return std::nullopt;
  if (const auto extension = as_extension(instruction))
    return extension->bits >= 32 && stride(extension->source) > 0 ? stride(extension->source)
                                                                  : std::nullopt;
  if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
    llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> indices;
    if (llvm::APInt fixed(64, 0);
        !address->collectOffset(address->getDataLayout(), 64, indices, fixed))
      return std::nullopt;
    for (const auto& [index, scale] : indices)
      if (!add(index, scale.getSExtValue()) || !index->getType()->isIntegerTy(64))
        return std::nullopt;
    return add(address->getPointerOperand(), 1);
  }
  if (llvm::isa<llvm::TruncInst, llvm::AddrSpaceCastInst>(instruction))
    return stride(instruction.getOperand(0));
  if (!instruction.isBinaryOp())
    return std::nullopt;
  const llvm::Value* left = instruction.getOperand(0);
  const llvm::Value* right = instruction.getOperand(1);
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(right);
  const auto* disjoint = llvm::dyn_cast<llvm::PossiblyDisjointInst>(&instruction);
  const unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::Add || opcode == Instruction::Sub ||
      (disjoint && disjoint->isDisjoint())) {
    add(left, 1);
    return add(right, opcode == Instruction::Sub ? -1 : 1);
  }
  if (known && opcode == Instruction::Mul)
    return add(left, known->getSExtValue());
  if (known && opcode == Instruction::Shl && known->getZExtValue() < 32)
    return add(left, std::int64_t{1} << known->getZExtValue());
  return std::nullopt;
}

// An inner loop's phi is taken to keep the stride that it starts with, until that proves wrong.
void LanePlan::find_strides() {
  llvm::SmallPtrSet<const llvm::Value*, 8> refuted;
  for (bool again = true; std::exchange(again, false);) {
    strides_ = {{&loop.getHeader()->front(), 1}};
    std::vector<std::pair<const llvm::PHINode*, const llvm::Loop*>> assumed;
    for (llvm::BasicBlock* block : blocks)
      for (Instruction& instruction : *block) {
        if (stride(&instruction) || refuted.contains(&instruction))
          continue;
        const auto* choice = llvm::dyn_cast<llvm::PHINode>(&instruction);
        const llvm::Loop* inner = choice && loops.isLoopHeader(block) ? loops[block] : nullptr;
        const auto step = inner
                              ? stride(choice->getIncomingValueForBlock(inner->getLoopPreheader()))
                              : stride_from_operands(instruction);
        if (!step || *step == 0 || std::abs(*step) > max_stride)
          continue;
        strides_[&instruction] = *step;
        if (inner)
          assumed.emplace_back(choice, inner);
      }
    for (const auto& [choice, inner] : assumed)
      if (stride(choice->getIncomingValueForBlock(inner->getLoopLatch())) != stride(choice))
        again = refuted.insert(choice).second;
  }
}

// In instructions for one lane. A gather or a call costs more a lane than it did alone.
bool LanePlan::pays() const {
  double before = 0;
  double after = 0;
  for (const llvm::BasicBlock* block : blocks) {
    const double weight = std::pow(16.0, loops.getLoopDepth(block) - loop.getLoopDepth());
    for (const Instruction& instruction : *block) {
      const bool is_access = llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction);
      const unsigned parts = std::max(
          1U, lanes_of(is_access ? llvm::getLoadStoreType(&instruction) : instruction.getType()));
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      const bool is_by_lane =
          is_access ? parts > 1 || !is_consecutive(instruction)
                    : instruction.isIntDivRem() ||
                          (call && !llvm::isTriviallyVectorizable(call->getIntrinsicID()));
      before += weight;
      if (uniformity.is_uniform(&instruction))
        after += weight / lanes;
      else if (!llvm::isa<llvm::ShuffleVectorInst, llvm::InsertElementInst>(instruction))
        after += weight * parts * (is_by_lane ? 3.0 : 2.0 / lanes);
    }
  }
  return after < 0.75 * before;
}

} // namespace clforge::device::jit
