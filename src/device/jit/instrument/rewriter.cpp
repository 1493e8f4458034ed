#include "device/jit/instrument/rewriter.hpp"

#include <llvm/IR/DebugInfo.h>

namespace clforge::device::jit {
namespace {

using llvm::Instruction;
using llvm::Value;

bool is_from_builtin(const Instruction& instruction) {
  return !builtin_behind(instruction).empty();
}

Value* condition_of(const Instruction& instruction) {
  if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction))
    return branch->isConditional() ? branch->getCondition() : nullptr;
  return llvm::isa<llvm::SwitchInst>(instruction) ? instruction.getOperand(0) : nullptr;
}

// Of a subscript on a vector, if it is not constant.
llvm::Use* varying_component(const Instruction& instruction) {
  if (!llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction))
    return nullptr;
  auto& index = const_cast<llvm::Use&>(instruction.getOperandUse(instruction.getNumOperands() - 1));
  return llvm::isa<llvm::Constant>(index) ? nullptr : &index;
}

} // namespace

bool needs_site(const Subject& subject, const Flow& flow, const Instruction& instruction) {
  if (subject.trusted.contains(&instruction))
    return subject.handovers.contains(&instruction);
  if (const llvm::Function* callee = callee_of(instruction))
    return llvm::isa<llvm::MemIntrinsic>(instruction) || is_users(callee) ||
           !llvm::is_contained({"", "plain", "work-item", "printf"}, family_of(callee));
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
    return true;
  if (is_from_builtin(instruction))
    return false;
  if (const Value* condition = condition_of(instruction))
    return flow.may_be_unset(condition);
  return (instruction.isIntDivRem() && subject.checks.division) || varying_component(instruction) ||
         (subject.likenesses.lookup(&instruction) != 0 && flow.may_be_unset(&instruction));
}

void Rewriter::run(llvm::ArrayRef<Instruction*> instructions) {
  for (Instruction* instruction : instructions)
    visit(*instruction);
  companions_.finish();
  for (const auto& [use, value] : redirected_)
    use->set(value);
  for (const auto& [instruction, value] : replaced_) {
    if (!instruction->getType()->isVoidTy())
      instruction->replaceAllUsesWith(value ? value : instruction->getOperand(1));
    subject_.spent.push_back(instruction);
  }
  move_variables();
  take_addresses_from_checker();
}

void Rewriter::visit(Instruction& instruction) {
  for (const llvm::Use& use : instruction.operands())
    if (is_escape(subject_, use) && emitter_.plan.finds_pointers) {
      Value* variable = companions_.of(use, Companion::variable);
      Builder builder(&instruction);
      emitter_.call(builder, instruction, "escape", {variable, use});
    }

  if (subject_.likenesses.contains(&instruction)) {
    replaced_.emplace_back(&instruction, nullptr);
  } else if (const std::uint32_t variable = subject_.declarations.lookup(&instruction)) {
    Builder builder(&instruction);
    emitter_.call(builder, instruction, "declare", {builder.getInt64(variable)});
  } else if (llvm::isa<llvm::ReturnInst>(instruction) || is_users(callee_of(instruction))) {
    emitter_.send(instruction, [&](Value* value, Companion companion) {
      return companions_.of(value, companion);
    });
  } else if (!emitter_.plan.sites.contains(&instruction)) {
    return;
  } else if (const auto handover = subject_.handovers.find(&instruction);
             handover != subject_.handovers.end()) {
    require_set(instruction, instruction.getOperand(0), handover->second);
  } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    check_load(*load);
  } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    check_store(*store);
  } else if (auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    check_copy(*copy);
  } else if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    check_builtin(*call);
  } else if (Value* condition = condition_of(instruction)) {
    require_set(instruction, condition, checks::Use::branch);
  } else if (instruction.isIntDivRem()) {
    check_division(instruction);
  } else {
    check_component(instruction);
  }
}

Value* Rewriter::require_set(Instruction& at, Value* value, checks::Use use, Value* if_set,
                             Value* if_unset) {
  return report_if_unset(at, companions_.shadow(value), use, if_set, if_unset);
}

Value* Rewriter::report_if_unset(Instruction& at, Value* shadow, checks::Use use, Value* if_set,
                                 Value* if_unset) {
  Builder builder(&at);
  const auto report = [&](Builder& inner) {
    emitter_.call(inner, at, "use",
                  {inner.getInt64(static_cast<unsigned>(use)), emitter_.in_memory(inner, shadow)[0],
                   inner.getInt64(subject_.data.getTypeStoreSize(shadow->getType()))});
    return if_unset;
  };
  return Emitter::when(builder, any_unset(builder, shadow), report, if_set);
}

// An unset divisor holds 0, and is reported where the quotient is used.
void Rewriter::check_division(Instruction& division) {
  Value* divisor = division.getOperand(1);
  Value* shadow = companions_.shadow(divisor);
  Builder builder(&division);
  Value* is_zero = builder.CreateIsNull(divisor);
  if (flow_.may_be_unset(divisor))
    is_zero = builder.CreateAnd(is_zero, builder.CreateIsNull(shadow));
  if (is_zero->getType()->isVectorTy())
    is_zero = builder.CreateOrReduce(is_zero);
  Emitter::when(builder, is_zero, [&](Builder& inner) {
    return emitter_.call(inner, division, "divide_by_zero", {});
  });
}

void Rewriter::check_component(Instruction& instruction) {
  llvm::Use& index = *varying_component(instruction);
  const unsigned count =
      llvm::cast<llvm::FixedVectorType>(instruction.getOperand(0)->getType())->getNumElements();
  Builder builder(&instruction);
  Value* wide = builder.CreateSExt(index, builder.getInt64Ty());
  const auto report = [&](Builder& inner) {
    if (subject_.checks.bounds)
      emitter_.call(inner, instruction, "component", {wide, inner.getInt64(count)});
    return llvm::Constant::getNullValue(index->getType());
  };
  redirected_.emplace_back(
      &index,
      Emitter::when(builder, builder.CreateICmpUGE(wide, builder.getInt64(count)), report, index));
}

// Off the stack, so that no pointer that outlives its variable can reach a return address.
void Rewriter::move_variables() {
  for (Instruction& instruction : llvm::make_early_inc_range(emitter_.function.getEntryBlock())) {
    const std::uint32_t variable = subject_.variables.lookup(&instruction);
    if (variable == 0)
      continue;
    Builder builder(emitter_.after(instruction));
    Value* address = emitter_.private_address(builder, subject_.map.variables[variable]);
    for (llvm::DbgVariableRecord* record : llvm::findDVRDeclares(&instruction)) {
      auto* holder = new llvm::AllocaInst(address->getType(), 0, "", instruction.getIterator());
      builder.CreateStore(address, holder);
      record->replaceVariableLocationOp(&instruction, holder);
      record->setExpression(
          llvm::DIExpression::prepend(record->getExpression(), llvm::DIExpression::DerefBefore));
    }
    instruction.replaceAllUsesWith(address);
    subject_.spent.push_back(&instruction);
  }
}

// The optimiser can then see that an offset in a buffer is just its index. And for a debugger the
// code is loaded twice, each time with its constants, of which the checker knows one copy.
void Rewriter::take_addresses_from_checker() {
  for (const auto& [root, id] : subject_.variables) {
    const checks::Variable& variable = subject_.map.variables[id];
    const bool is_buffer = variable.storage == checks::Variable::Storage::argument &&
                           variable.space != checks::Space::image;
    const auto is_here = [&](const llvm::Use& use) {
      const auto* user = llvm::dyn_cast<Instruction>(use.getUser());
      return user && user->getFunction() == &emitter_.function;
    };
    if (((is_buffer && subject_.options.has_filters) ||
         (variable.storage == checks::Variable::Storage::program &&
          subject_.options.is_for_debugger)) &&
        llvm::any_of(root->uses(), is_here)) {
      Builder builder(emitter_.after(*root));
      root->replaceUsesWithIf(emitter_.window(builder, builder.getInt64(id),
                                              offsetof(checks::Window, begin), root->getType()),
                              is_here);
    }
  }
}

} // namespace clforge::device::jit
