#include "device/jit/ir/lanes.hpp"

#include "device/jit/ir/lane_plan.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

namespace clforge::device::jit {
namespace {

using Block = llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

// What stands for a value of the old loop in the new one.
enum class Form {
  lanes, // A vector, if it varies.
  first, // A scalar: the value if it is uniform, or that of lane 0 if it has a stride.
  holds, // Whether that stride holds.
};

// The new code keeps everything in variables, and leaves it to LLVM to make registers of them.
class Widener {
public:
  explicit Widener(const LanePlan& plan)
      : plan_(plan), function_(*plan.loop.getHeader()->getParent()),
        builder_(function_.getContext()) {}

  void run() {
    llvm::Loop& loop = plan_.loop;
    auto& id = llvm::cast<llvm::PHINode>(loop.getHeader()->front());
    Block* before = loop.getLoopPreheader();
    Block* after = loop.getExitBlock();
    Block* top = new_block();
    builder_.SetInsertPoint(top);
    llvm::PHINode* first = builder_.CreatePHI(id.getType(), 2);
    set(id, Form::first, first);
    set(id, Form::holds, builder_.getTrue());
    set(id, Form::lanes,
        builder_.CreateAdd(splat(first), builder_.CreateStepVector(wide(id.getType()))));
    for (Block* block : llvm::drop_begin(plan_.blocks))
      forget_arrivals(*block);
    emit_loop_body(loop);

    for (llvm::PHINode& result : after->phis()) {
      Value* value = result.getIncomingValueForBlock(loop.getLoopLatch());
      result.addIncoming(
          varies(value) ? builder_.CreateExtractElement(get(value, Form::lanes), plan_.lanes - 1)
                        : get(value, Form::first),
          builder_.GetInsertBlock());
    }
    Value* next = builder_.CreateNUWAdd(first, number(id.getType(), plan_.lanes));
    builder_
        .CreateCondBr(builder_.CreateICmpULT(next, number(id.getType(), plan_.turns)), top, after)
        ->copyMetadata(*loop.getLoopLatch()->getTerminator(), {llvm::LLVMContext::MD_loop});
    first->addIncoming(number(id.getType(), 0), before);
    first->addIncoming(next, builder_.GetInsertBlock());
    before->getTerminator()->replaceSuccessorWith(loop.getHeader(), top);
    id.setIncomingBlock(id.getBasicBlockIndex(before), loop.getLoopLatch());
  }

private:
  Block* new_block() { return Block::Create(function_.getContext(), "", &function_); }
  llvm::VectorType* wide(llvm::Type* type) { return llvm::FixedVectorType::get(type, plan_.lanes); }
  Value* splat(Value* value) { return builder_.CreateVectorSplat(plan_.lanes, value); }
  bool varies(const Value* value) const { return !plan_.uniformity.is_uniform(value); }
  static Value* number(llvm::Type* type, std::uint64_t n) {
    return llvm::ConstantInt::get(type, n);
  }

  llvm::SmallVector<Form> forms_of(const Value& value) const {
    if (value.getType()->isVoidTy())
      return {};
    if (!varies(&value))
      return {Form::first};
    if (!plan_.stride(&value))
      return {Form::lanes};
    return {Form::lanes, Form::first, Form::holds};
  }

  // A block's variables say which lanes have arrived at it, and as a scalar whether any has. A phi
  // has a second set, for the values that they brought.
  llvm::AllocaInst* variable(const Value& value, Form form, bool is_arriving = false) {
    llvm::AllocaInst*& slot = variables_[{&value, form, is_arriving}];
    llvm::Type* type =
        form == Form::holds || llvm::isa<Block>(value) ? builder_.getInt1Ty() : value.getType();
    if (!slot)
      slot = new llvm::AllocaInst(form == Form::lanes ? wide(type) : type, 0, "",
                                  function_.front().begin());
    return slot;
  }

  Value* load(llvm::AllocaInst* slot) {
    return builder_.CreateLoad(slot->getAllocatedType(), slot);
  }

  void unset(llvm::AllocaInst* slot) {
    builder_.CreateStore(llvm::PoisonValue::get(slot->getAllocatedType()), slot);
  }

  void set(const Value& value, Form form, Value* to) {
    builder_.CreateStore(to, variable(value, form));
  }

  Value* get(Value* value, Form form) {
    if (varies(value))
      return load(variable(*value, form));
    if (form == Form::holds)
      return builder_.getTrue();
    if (auto* own = llvm::dyn_cast<Instruction>(value); own && plan_.loop.contains(own))
      value = load(variable(*own, Form::first));
    return form == Form::lanes ? splat(value) : value;
  }

  template <typename Then, typename Else>
  void branch(Value* condition, Then then, Else otherwise) {
    const std::array blocks = {new_block(), new_block(), new_block()};
    builder_.CreateCondBr(condition, blocks[0], blocks[1]);
    builder_.SetInsertPoint(blocks[0]);
    then();
    builder_.CreateBr(blocks[2]);
    builder_.SetInsertPoint(blocks[1]);
    otherwise();
    builder_.CreateBr(blocks[2]);
    builder_.SetInsertPoint(blocks[2]);
  }

  void forget_arrivals(Block& block) {
    set(block, Form::first, builder_.getFalse());
    set(block, Form::lanes, splat(builder_.getFalse()));
    for (const llvm::PHINode& choice : block.phis())
      for (const Form form : forms_of(choice))
        unset(variable(choice, form, true));
  }

  // Skipped code sets its variables too, or their old values would be kept alive.
  void forget_values(llvm::ArrayRef<Block*> blocks) {
    for (const Block* block : blocks)
      for (const Instruction& value : *block)
        if (llvm::any_of(value.users(), [&](const llvm::User* user) {
              return llvm::cast<Instruction>(user)->getParent() != block;
            }))
          for (const Form form : forms_of(value))
            unset(variable(value, form));
  }

  void emit_loop_body(const llvm::Loop& loop) {
    for (Block* block : plan_.blocks) {
      const llvm::Loop* inner = plan_.loops[block];
      if (block == loop.getHeader() || (inner == &loop && block == plan_.loop.getLoopLatch())) {
        emit_block(*block);
      } else if (inner == &loop) {
        branch(
            load(variable(*block, Form::first)), [&] { emit_block(*block); },
            [&] { forget_values(block); });
        forget_arrivals(*block);
      } else if (inner->getParentLoop() == &loop && block == inner->getHeader()) {
        branch(load(variable(*block, Form::first)), [&] { emit_inner_loop(*inner); }, [] {});
        forget_values(inner->getBlocks());
        forget_arrivals(*block);
      }
    }
  }

  void emit_inner_loop(const llvm::Loop& loop) {
    Block* top = builder_.CreateBr(new_block())->getSuccessor(0);
    builder_.SetInsertPoint(top);
    emit_loop_body(loop);
    Block* after = new_block();
    builder_.CreateCondBr(load(variable(*loop.getHeader(), Form::first)), top, after);
    builder_.SetInsertPoint(after);
  }

  void emit_block(Block& block) {
    mask_ = plan_.uniformity.is_uniform(&block) ? splat(builder_.getTrue())
                                                : load(variable(block, Form::lanes));
    if (&block != plan_.loop.getHeader())
      for (const llvm::PHINode& choice : block.phis())
        for (const Form form : forms_of(choice))
          set(choice, form, load(variable(choice, form, true)));
    forget_arrivals(block);
    auto& end = llvm::cast<llvm::BranchInst>(block.back());
    for (Instruction& instruction : llvm::make_range(block.getFirstNonPHIIt(), end.getIterator()))
      emit(instruction);

    if (&block == plan_.loop.getLoopLatch())
      return;
    const auto all_go = [&](unsigned way) {
      arrive(block, *end.getSuccessor(way), mask_, builder_.getTrue());
    };
    if (end.isUnconditional())
      return all_go(0);
    if (!varies(end.getCondition()))
      return branch(get(end.getCondition(), Form::first), [&] { all_go(0); }, [&] { all_go(1); });
    Value* taken = builder_.CreateLogicalAnd(mask_, get(end.getCondition(), Form::lanes));
    const std::array masks = {taken, builder_.CreateXor(mask_, taken)};
    for (unsigned way = 0; way < 2; ++way)
      arrive(block, *end.getSuccessor(way), masks[way], builder_.CreateOrReduce(masks[way]));
  }

  // Lanes come to a loop's header by one edge at a time, and gather at any other block.
  void arrive(const Block& from, Block& to, Value* mask, Value* any) {
    const bool gathers = !plan_.loops.isLoopHeader(&to);
    for (const auto& [form, value] : {std::pair(Form::lanes, mask), std::pair(Form::first, any)})
      set(to, form, gathers ? builder_.CreateOr(load(variable(to, form)), value) : value);
    for (const llvm::PHINode& choice : to.phis())
      for (const Form form : forms_of(choice)) {
        llvm::AllocaInst* slot = variable(choice, form, true);
        Value* value = get(choice.getIncomingValueForBlock(&from), form);
        builder_.CreateStore(
            gathers && form == Form::lanes ? builder_.CreateSelect(mask, value, load(slot)) : value,
            slot);
      }
  }

  Instruction* scalar_copy(const Instruction& instruction) {
    Instruction* copy = instruction.clone();
    copy->dropUnknownNonDebugMetadata(llvm::LLVMContext::MD_invariant_load);
    for (llvm::Use& operand : copy->operands())
      operand.set(get(operand, Form::first));
    return builder_.Insert(copy);
  }

  void emit(Instruction& instruction) {
    if (llvm::isa<llvm::AssumeInst, llvm::NoAliasScopeDeclInst>(instruction))
      return;
    if (llvm::none_of(instruction.operands(), [&](const Value* input) { return varies(input); })) {
      if (Instruction* copy = scalar_copy(instruction); !copy->getType()->isVoidTy())
        set(instruction, Form::first, copy);
    } else if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
      emit_access(instruction);
    } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      set(instruction, Form::lanes, wide_call(*call));
    } else {
      set(instruction, Form::lanes, wide_copy(instruction));
      if (plan_.stride(&instruction))
        emit_first_lane(instruction);
    }
  }

  Value* wide_copy(const Instruction& instruction) {
    Instruction* copy = instruction.clone();
    copy->mutateType(wide(copy->getType()));
    for (llvm::Use& operand : copy->operands()) {
      const bool stays_scalar = llvm::isa<llvm::GetElementPtrInst>(copy) && !varies(operand);
      operand.set(get(operand, stays_scalar ? Form::first : Form::lanes));
    }
    if (copy->isIntDivRem() && !llvm::isa<llvm::Constant>(copy->getOperand(1)))
      copy->setOperand(
          1, builder_.CreateSelect(mask_, copy->getOperand(1), number(copy->getType(), 1)));
    return builder_.Insert(copy);
  }

  // The function touches no memory, so it does no harm in a lane that is masked off.
  Value* wide_call(const llvm::CallInst& call) {
    const llvm::Intrinsic::ID intrinsic = call.getIntrinsicID();
    bool has_vector_form = llvm::isTriviallyVectorizable(intrinsic);
    const auto is_scalar = [&](const llvm::Use& argument) {
      return llvm::isVectorIntrinsicWithScalarOpAtArg(intrinsic, argument.getOperandNo(), nullptr);
    };
    for (const llvm::Use& argument : call.args())
      has_vector_form &= !is_scalar(argument) || !varies(argument);
    llvm::SmallVector<Value*> arguments(call.arg_size());
    if (has_vector_form) {
      for (const llvm::Use& argument : call.args())
        arguments[argument.getOperandNo()] =
            get(argument, is_scalar(argument) ? Form::first : Form::lanes);
      return builder_.CreateIntrinsic(wide(call.getType()), intrinsic, arguments);
    }
    Value* result = llvm::PoisonValue::get(wide(call.getType()));
    for (unsigned lane = 0; lane < plan_.lanes; ++lane) {
      Instruction* copy = call.clone();
      for (const llvm::Use& argument : call.args())
        copy->setOperand(argument.getOperandNo(),
                         varies(argument) ? builder_.CreateFreeze(builder_.CreateExtractElement(
                                                get(argument, Form::lanes), lane))
                                          : get(argument, Form::first));
      result = builder_.CreateInsertElement(result, builder_.Insert(copy), lane);
    }
    return result;
  }

  // Lane 0 may be masked off, so nothing that the old instruction promised is true of it.
  void emit_first_lane(Instruction& instruction) {
    const auto extension = LanePlan::as_extension(instruction);
    Value* holds = builder_.getTrue();
    Value* first = nullptr;
    if (extension) {
      Value* low = builder_.CreateTrunc(get(extension->source, Form::first),
                                        builder_.getIntNTy(extension->bits));
      const llvm::APInt most = extension->is_signed
                                   ? llvm::APInt::getSignedMaxValue(extension->bits)
                                   : llvm::APInt::getMaxValue(extension->bits);
      holds = builder_.CreateAnd(
          get(extension->source, Form::holds),
          builder_.CreateICmp(
              extension->is_signed ? llvm::CmpInst::ICMP_SLE : llvm::CmpInst::ICMP_ULE, low,
              builder_.getInt(most - *plan_.stride(&instruction) * (plan_.lanes - 1))));
      first = builder_.CreateIntCast(low, instruction.getType(), extension->is_signed);
    } else {
      for (Value* operand : instruction.operands())
        holds = builder_.CreateAnd(holds, get(operand, Form::holds));
      if (instruction.getOpcode() == Instruction::Or) {
        first = builder_.CreateAdd(get(instruction.getOperand(0), Form::first),
                                   get(instruction.getOperand(1), Form::first));
      } else {
        first = scalar_copy(instruction);
        llvm::cast<Instruction>(first)->dropPoisonGeneratingFlags();
      }
    }
    set(instruction, Form::first, first);
    set(instruction, Form::holds, holds);
  }

  void emit_access(Instruction& access) {
    Value* address = llvm::getLoadStorePointerOperand(&access);
    const llvm::Align alignment = llvm::getLoadStoreAlignment(&access);
    const auto through = [&](Form form) {
      Value* place = get(address, form);
      if (llvm::isa<llvm::LoadInst>(access)) {
        llvm::Type* type = wide(access.getType());
        set(access, Form::lanes,
            form == Form::first ? builder_.CreateMaskedLoad(type, place, llvm::Align(1), mask_)
                                : builder_.CreateMaskedGather(type, place, alignment, mask_));
      } else if (Value* value = get(access.getOperand(0), Form::lanes); form == Form::first) {
        builder_.CreateMaskedStore(value, place, llvm::Align(1), mask_);
      } else {
        builder_.CreateMaskedScatter(value, place, alignment, mask_);
      }
    };
    if (!plan_.is_consecutive(access))
      return through(Form::lanes);
    branch(get(address, Form::holds), [&] { through(Form::first); }, [&] { through(Form::lanes); });
  }

  const LanePlan& plan_;
  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  std::map<std::tuple<const Value*, Form, bool>, llvm::AllocaInst*> variables_;
  Value* mask_ = nullptr; // Of the block that is being written.
};

std::vector<LanePlan> plans_for(llvm::LoopInfo& loops, const Shape& shape, bool allow_vectors) {
  std::vector<LanePlan> plans;
  for (llvm::Loop* loop : loops.getLoopsInPreorder())
    if (auto plan = LanePlan::make(*loop, loops, shape, allow_vectors))
      plans.push_back(std::move(*plan));
  return plans;
}

} // namespace

bool gains_from_lanes(llvm::Function& entry, const Shape& shape) {
  llvm::LoopInfo loops{llvm::DominatorTree(entry)};
  return !plans_for(loops, shape, true).empty();
}

void use_lanes(llvm::Function& entry, const Shape& shape) {
  llvm::LoopInfo loops{llvm::DominatorTree(entry)};
  for (const LanePlan& plan : plans_for(loops, shape, false))
    Widener(plan).run();
  llvm::removeUnreachableBlocks(entry);
}

} // namespace clforge::device::jit
