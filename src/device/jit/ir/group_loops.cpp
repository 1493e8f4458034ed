#include "device/jit/ir/group_loops.hpp"

#include "device/checks/abi.hpp"
#include "device/jit/bitcode.hpp"
#include "device/jit/ir/reach.hpp"
#include "device/jit/ir/uniformity.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace clforge::device::jit {
namespace {

using Block = llvm::BasicBlock;
using Instruction = llvm::Instruction;

struct Region {
  llvm::SetVector<Block*> blocks;     // The first is where it starts.
  llvm::SetVector<Instruction*> live; // At that start.
  Block* before = nullptr;            // Runs once, before the loops.
  Block* top = nullptr;               // Runs for each work-item, before its part of the kernel.
  Block* bottom = nullptr;            // And after it.
  std::array<llvm::Value*, 3> ids = {};
  llvm::Value* linear_id = nullptr;
  llvm::DenseMap<llvm::Value*, llvm::Value*> restored;
};

// Where a value that outlives a region is.
struct Home {
  llvm::AllocaInst* current = nullptr; // While a work-item runs. It becomes a register again.
  llvm::AllocaInst* kept = nullptr;    // Between regions. Null if it is computed again.
};

class GroupLoops {
public:
  GroupLoops(llvm::Function& entry, const Shape& shape, const Uniformity& uniformity)
      : entry_(entry), context_(entry.getContext()), shape_(shape), uniformity_(uniformity),
        builder_(context_), access_group_(llvm::MDNode::getDistinct(context_, {})) {}

  void build(const std::vector<Instruction*>& cuts, bool is_checked) {
    std::vector<llvm::Value*> words;
    words.reserve(cuts.size());
    for (const Instruction* cut : cuts)
      words.push_back(cut->getOperand(1));
    find_regions(cuts);
    std::vector<Block*> original;
    for (Block& block : entry_)
      original.push_back(&block);
    find_live_values();

    setup_ = Block::Create(context_, "", &entry_, &entry_.front());
    finish_ = Block::Create(context_, "", &entry_);
    llvm::ReturnInst::Create(context_, finish_);
    for (Region& region : regions_)
      region.before = new_block();
    if (is_checked)
      for (std::size_t i = 0; i < words.size(); ++i)
        tell_checker(regions_[i + 1], words[i]);
    llvm::BranchInst::Create(regions_.front().before, setup_);
    next_region_ = variable(builder_.getInt32Ty());
    place_private_variables();
    for (const Region& region : regions_)
      for (Instruction* value : region.live)
        give_home(*value);

    for (Region& region : regions_)
      add_loops(region);
    for (const auto& [value, home] : homes_)
      if (llvm::AllocaInst* slot = llvm::DemoteRegToStack(*value)) {
        slot->replaceAllUsesWith(home.current);
        slot->eraseFromParent();
      }
    for (Region& region : regions_)
      add_body(region);
    for (Block* block : original)
      block->dropAllReferences();
    for (Block* block : original)
      block->eraseFromParent();
  }

private:
  Block* new_block() { return Block::Create(context_, "", &entry_); }

  void tell_checker(const Region& region, llvm::Value* word) {
    builder_.SetInsertPoint(region.before);
    builder_.CreateCall(entry_.getParent()->getOrInsertFunction(
                            std::string(checks::function_prefix) + "pass_barrier",
                            builder_.getVoidTy(), builder_.getPtrTy(), word->getType()),
                        {entry_.getArg(1), word});
  }

  llvm::AllocaInst* variable(llvm::Type* type) {
    return new llvm::AllocaInst(type, 0, "", setup_->begin());
  }

  llvm::AllocaInst* array_of(llvm::Type* type, llvm::Align alignment = llvm::Align(64)) {
    llvm::AllocaInst* array = variable(llvm::ArrayType::get(type, shape_.work_items()));
    array->setAlignment(std::max(array->getAlign(), alignment));
    return array;
  }

  llvm::Value* element(llvm::AllocaInst* array, const Region& region) {
    return builder_.CreateInBoundsGEP(array->getAllocatedType()->getArrayElementType(), array,
                                      region.linear_id);
  }

  // Arrays of `i1` do not vectorise.
  llvm::Type* stored_type(llvm::Type* type) {
    return type->isIntegerTy(1) ? builder_.getInt8Ty() : type;
  }

  void find_regions(const std::vector<Instruction*>& cuts) {
    starts_[&entry_.front()] = 0;
    for (Instruction* cut : cuts)
      starts_.insert({cut->getParent()->splitBasicBlock(cut), starts_.size()});
    for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(entry_)))
      if (const llvm::Function* callee = callee_of(instruction);
          instruction.isLifetimeStartOrEnd() ||
          (callee && callee->getName() == work_group_barrier_symbol))
        instruction.eraseFromParent();
    for (const auto& [start, index] : starts_) {
      auto& blocks = regions_.emplace_back().blocks;
      blocks.insert(start);
      for (std::size_t i = 0; i < blocks.size(); ++i)
        for (Block* next : llvm::successors(blocks[i]))
          if (!starts_.contains(next))
            blocks.insert(next);
    }
  }

  void find_live_values() {
    if (regions_.size() == 1)
      return;
    for (Instruction& value : llvm::instructions(entry_)) {
      if (llvm::isa<llvm::AllocaInst>(value))
        continue;
      llvm::SmallVector<Block*> pending;
      for (const llvm::Use& use : value.uses()) {
        auto* user = llvm::cast<Instruction>(use.getUser());
        auto* choice = llvm::dyn_cast<llvm::PHINode>(user);
        pending.push_back(choice ? choice->getIncomingBlock(use) : user->getParent());
      }
      llvm::SmallPtrSet<Block*, 16> seen;
      while (!pending.empty()) {
        Block* block = pending.pop_back_val();
        if (block == value.getParent() || !seen.insert(block).second)
          continue;
        if (const auto* start = starts_.find(block); start != starts_.end())
          regions_[start->second].live.insert(&value);
        llvm::append_range(pending, llvm::predecessors(block));
      }
    }
  }

  // With one region, work-items can take turns with one copy, but then cannot run side by side.
  void place_private_variables() {
    for (Instruction& instruction : llvm::make_early_inc_range(*regions_.front().blocks.front())) {
      auto* own = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (own && regions_.size() == 1) {
        own->moveBefore(setup_->begin());
        is_parallel_ = false;
      } else if (own) {
        const std::uint64_t size = *own->getAllocationSize(entry_.getDataLayout());
        auto* bytes =
            llvm::ArrayType::get(builder_.getInt8Ty(), llvm::alignTo(size, own->getAlign()));
        private_arrays_[own] = array_of(bytes, own->getAlign());
      }
    }
  }

  // Addresses are the point of this: the vectoriser must see how they follow from the local id.
  bool is_cheap(const llvm::Value* value, int& budget) const {
    const auto* instruction = llvm::dyn_cast<Instruction>(value);
    if (!instruction || uniformity_.is_uniform(value) || llvm::isa<llvm::AllocaInst>(value))
      return true;
    --budget;
    return budget >= 0 && !instruction->isIntDivRem() &&
           llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::GetElementPtrInst, llvm::CmpInst,
                     llvm::SelectInst>(value) &&
           llvm::all_of(instruction->operands(),
                        [&](const llvm::Value* operand) { return is_cheap(operand, budget); });
  }

  void give_home(Instruction& value) {
    if (homes_.contains(&value) || llvm::isa<llvm::AllocaInst>(value))
      return;
    Home home = {variable(value.getType())};
    if (int budget = 24; uniformity_.is_uniform(&value))
      home.kept = variable(value.getType());
    else if (!is_cheap(&value, budget))
      home.kept = array_of(stored_type(value.getType()));
    homes_[&value] = home;
    if (!home.kept)
      for (llvm::Value* operand : value.operands())
        if (auto* input = llvm::dyn_cast<Instruction>(operand))
          give_home(*input);
  }

  // An operand of a live value still has the value that it was computed from: it dominates the
  // value, so it cannot have run again without the value's running again too.
  llvm::Value* restore(llvm::Value* value, Region& region) {
    if (llvm::Value* known = region.restored.lookup(value))
      return known;
    auto* instruction = llvm::dyn_cast<Instruction>(value);
    if (!instruction)
      return value;
    llvm::Value* result = nullptr;
    if (llvm::AllocaInst* kept = homes_.lookup(instruction).kept; !kept) {
      Instruction* copy = instruction->clone();
      for (llvm::Use& operand : copy->operands())
        operand.set(restore(operand, region));
      result = builder_.Insert(copy);
    } else if (uniformity_.is_uniform(value)) {
      result = builder_.CreateLoad(value->getType(), kept);
    } else {
      result = builder_.CreateTrunc(
          builder_.CreateLoad(stored_type(value->getType()), element(kept, region)),
          value->getType());
    }
    return region.restored[value] = result;
  }

  llvm::MDNode* loop_hints(bool is_innermost) {
    const auto hint = [&](const char* name) { return llvm::MDString::get(context_, name); };
    llvm::SmallVector<llvm::Metadata*> hints = {
        nullptr, llvm::MDNode::get(context_, {hint("llvm.loop.unroll.disable")})};
    if (is_parallel_)
      hints.push_back(
          llvm::MDNode::get(context_, {hint("llvm.loop.parallel_accesses"), access_group_}));
    if (is_parallel_ && is_innermost)
      hints.push_back(llvm::MDNode::get(context_, {hint(work_item_loop_hint)}));
    llvm::MDNode* loop = llvm::MDNode::getDistinct(context_, hints);
    loop->replaceOperandWith(0, loop);
    return loop;
  }

  void add_loops(Region& region) {
    builder_.SetInsertPoint(region.before);
    region.linear_id = builder_.getInt64(0);
    for (int axis = 2; axis >= 0; --axis) {
      region.ids[axis] = builder_.getInt64(0);
      if (shape_.local_size[axis] > 1) {
        Block* outside = builder_.GetInsertBlock();
        builder_.SetInsertPoint(builder_.CreateBr(new_block())->getSuccessor(0));
        llvm::PHINode* id = builder_.CreatePHI(builder_.getInt64Ty(), 2);
        id->addIncoming(builder_.getInt64(0), outside);
        region.ids[axis] = id;
      }
      region.restored[entry_.getArg(2 + axis)] = region.ids[axis];
      region.linear_id = builder_.CreateNSWAdd(
          builder_.CreateNSWMul(region.linear_id, builder_.getInt64(shape_.local_size[axis])),
          region.ids[axis]);
    }
    region.top = builder_.GetInsertBlock();
    for (const auto& [own, array] : private_arrays_)
      region.restored[own] = element(array, region);
    // Every work-item starts from what the region before left, and the last one's result is kept.
    std::vector<Home> changed;
    for (const auto& [value, home] : homes_) {
      const bool changes =
          uniformity_.is_uniform(value) && region.blocks.contains(value->getParent());
      if (changes)
        changed.push_back(home);
      if (changes || region.live.contains(value))
        builder_.CreateStore(restore(value, region), home.current);
    }

    builder_.SetInsertPoint(region.bottom = new_block());
    for (unsigned axis = 0; axis < 3; ++axis)
      if (auto* id = llvm::dyn_cast<llvm::PHINode>(region.ids[axis])) {
        llvm::Value* next = builder_.CreateAdd(id, builder_.getInt64(1), "", true, true);
        id->addIncoming(next, builder_.GetInsertBlock());
        Block* outside = new_block();
        builder_
            .CreateCondBr(builder_.CreateICmpULT(next, builder_.getInt64(shape_.local_size[axis])),
                          id->getParent(), outside)
            ->setMetadata(llvm::LLVMContext::MD_loop,
                          loop_hints(builder_.GetInsertBlock() == region.bottom));
        builder_.SetInsertPoint(outside);
      }
    for (const Home& home : changed)
      builder_.CreateStore(builder_.CreateLoad(home.kept->getAllocatedType(), home.current),
                           home.kept);
    llvm::SetVector<unsigned> followers;
    for (Block* block : region.blocks)
      for (Block* next : llvm::successors(block))
        if (starts_.contains(next))
          followers.insert(starts_[next]);
    llvm::SwitchInst* dispatch =
        builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), next_region_), finish_);
    for (const unsigned index : followers)
      dispatch->addCase(builder_.getInt32(index), regions_[index].before);
  }

  // Ends a work-item's turn. Region 0 follows none, so its number stands for the return.
  Block* add_exit(const Region& region, unsigned next) {
    builder_.SetInsertPoint(new_block());
    for (Instruction* value : regions_[next].live)
      if (const Home home = homes_.lookup(value);
          home.kept && !uniformity_.is_uniform(value) && region.blocks.contains(value->getParent()))
        builder_.CreateStore(
            builder_.CreateZExt(builder_.CreateLoad(value->getType(), home.current),
                                stored_type(value->getType())),
            element(home.kept, region));
    builder_.CreateStore(builder_.getInt32(next), next_region_);
    builder_.CreateBr(region.bottom);
    mark_parallel(*builder_.GetInsertBlock());
    return builder_.GetInsertBlock();
  }

  void add_body(Region& region) {
    llvm::ValueToValueMapTy copies;
    llvm::SmallVector<Block*> body;
    for (Block* block : region.blocks)
      copies[block] = body.emplace_back(llvm::CloneBasicBlock(block, copies, "", &entry_));
    for (const auto& [own, array] : private_arrays_) {
      if (llvm::Value* copy = copies.lookup(own))
        llvm::cast<Instruction>(copy)->eraseFromParent();
      copies[own] = region.restored[own];
    }
    for (unsigned axis = 0; axis < 3; ++axis)
      copies[entry_.getArg(2 + axis)] = region.ids[axis];

    for (Block* block : body) {
      for (llvm::PHINode& choice : block->phis())
        choice.removeIncomingValueIf(
            [&](unsigned i) { return !region.blocks.contains(choice.getIncomingBlock(i)); }, false);
      Instruction* end = block->getTerminator();
      if (llvm::isa<llvm::ReturnInst>(end)) {
        end->eraseFromParent();
        llvm::BranchInst::Create(add_exit(region, 0), block);
      } else if (end->getNumSuccessors() == 1 && starts_.contains(end->getSuccessor(0))) {
        end->setSuccessor(0, add_exit(region, starts_[end->getSuccessor(0)]));
      }
      mark_parallel(*block);
    }
    llvm::remapInstructionsInBlocks(body, copies);
    llvm::BranchInst::Create(body.front(), region.top);
    mark_parallel(*region.top);
  }

  // A loop with an access that is not marked, such as an atomic one, stays in order.
  void mark_parallel(Block& block) {
    for (Instruction& access : block)
      if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) && !access.isAtomic() &&
          !access.isVolatile())
        access.setMetadata(llvm::LLVMContext::MD_access_group, access_group_);
  }

  llvm::Function& entry_;
  llvm::LLVMContext& context_;
  const Shape& shape_;
  const Uniformity& uniformity_;
  llvm::IRBuilder<> builder_;
  llvm::MDNode* access_group_;
  bool is_parallel_ = true;

  llvm::MapVector<Block*, unsigned> starts_;
  std::vector<Region> regions_;
  llvm::MapVector<Instruction*, Home> homes_;
  llvm::MapVector<llvm::AllocaInst*, llvm::AllocaInst*> private_arrays_;
  Block* setup_ = nullptr;
  Block* finish_ = nullptr;
  llvm::AllocaInst* next_region_ = nullptr;
};

} // namespace

bool add_group_loops(llvm::Function& entry, const Shape& shape, bool is_checked) {
  const llvm::Module& module = *entry.getParent();
  if (const llvm::Function* barrier = module.getFunction(sub_group_barrier_symbol);
      barrier && !barrier->use_empty())
    return false;
  const Uniformity uniformity(entry);
  std::vector<Instruction*> cuts;
  if (llvm::Function* barrier = module.getFunction(work_group_barrier_symbol))
    for (llvm::User* user : barrier->users()) {
      auto* call = llvm::cast<Instruction>(user);
      if (call->getFunction() != &entry || !uniformity.is_uniform(call->getParent()) ||
          (is_checked && !llvm::isa<llvm::ConstantInt>(call->getOperand(1))))
        return false;
      cuts.push_back(call);
    }
  if (!cuts.empty() && Reach(entry).private_bytes() > max_private_bytes / shape.work_items())
    return false;
  GroupLoops(entry, shape, uniformity).build(cuts, is_checked);
  return true;
}

} // namespace clforge::device::jit
