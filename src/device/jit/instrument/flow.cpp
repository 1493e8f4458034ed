#include "device/jit/instrument/flow.hpp"

#include <llvm/IR/InstIterator.h>

namespace clforge::device::jit {

using llvm::Instruction;
using llvm::Value;

llvm::ArrayType* selected_array(const Value& address) {
  const auto* field = llvm::dyn_cast<llvm::GetElementPtrInst>(&address);
  if (!field || !field->getSourceElementType()->isStructTy() || field->getNumIndices() != 2)
    return nullptr;
  auto* array = llvm::dyn_cast<llvm::ArrayType>(field->getResultElementType());
  return array && array->getNumElements() > 1 ? array : nullptr;
}

bool is_escape(const Subject& subject, const llvm::Use& use) {
  const auto* user = llvm::cast<Instruction>(use.getUser());
  return use->getType()->isPointerTy() && !subject.trusted.contains(user) &&
         (llvm::isa<llvm::PtrToIntInst, llvm::InsertValueInst>(user) ||
          (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 0));
}

Flow::Flow(Subject& subject) : subject_(subject) {
  for (const auto& [value, variable] : subject.variables)
    pointees_[value] = {{variable}};
  for (llvm::Function* function : llvm::reverse(subject.functions))
    for (const Instruction& instruction : llvm::instructions(function))
      update(instruction);
  while (!pending_.empty())
    update(*pending_.pop_back_val());

  for (llvm::Function* function : subject.functions)
    for (const Instruction& instruction : llvm::instructions(function))
      for (const llvm::Use& use : instruction.operands())
        if (is_escape(subject, use))
          for (const std::uint32_t variable : pointees(use).variables)
            subject.map.variables[variable].escapes = true;
}

Pointees Flow::pointees(const Value* pointer) const {
  const auto known = pointees_.find(pointer);
  if (known != pointees_.end())
    return known->second;
  if (llvm::isa<llvm::Function>(pointer) || !llvm::isa<llvm::Constant>(pointer))
    return {};
  return {{checks::null_variable}};
}

void Flow::changed(const Value& value) {
  for (const llvm::User* user : value.users())
    if (const auto* instruction = llvm::dyn_cast<Instruction>(user))
      pending_.insert(instruction);
}

void Flow::merge(const Value& into, const Pointees& more) {
  Pointees& own = pointees_[&into];
  Pointees all = {{}, own.may_be_member || more.may_be_member};
  std::set_union(own.variables.begin(), own.variables.end(), more.variables.begin(),
                 more.variables.end(), std::back_inserter(all.variables));
  if (all.variables.size() != own.variables.size() || all.may_be_member != own.may_be_member) {
    own = std::move(all);
    changed(into);
  }
}

void Flow::taint(const Value& value) {
  if (subject_.checks.uninitialized && unset_.insert(&value).second)
    changed(value);
}

// A faulty read counts too, since its value must lead to no further finding.
bool Flow::reads_what_may_be_unset(const Instruction& instruction) const {
  if (llvm::isa<llvm::LoadInst>(instruction))
    return !subject_.trusted.contains(&instruction);
  const llvm::Function* callee = callee_of(instruction);
  return subject_.unset_values.contains(&instruction) || family_of(callee) == "atomic" ||
         builtin_name(callee).starts_with("read_image");
}

void Flow::update(const Instruction& instruction) {
  const auto pass = [&](const Value* from, const Value& to) {
    if (may_be_unset(from))
      taint(to);
  };
  const auto pass_all = [&](const Value* from, const Value& to, const llvm::Type* type) {
    pass(from, to);
    if (type->isPointerTy())
      merge(to, pointees(from));
  };
  const llvm::Type* type = instruction.getType();
  const llvm::Function* callee = callee_of(instruction);
  if (is_users(callee)) {
    for (const llvm::Argument& parameter : llvm::drop_end(callee->args()))
      pass_all(instruction.getOperand(parameter.getArgNo()), parameter, parameter.getType());
    return pass_all(callee, instruction, type);
  }
  if (const auto* end = llvm::dyn_cast<llvm::ReturnInst>(&instruction);
      end && end->getReturnValue())
    return pass_all(end->getReturnValue(), *end->getFunction(), end->getReturnValue()->getType());
  if (type->isVoidTy() || llvm::isa<llvm::AllocaInst>(instruction))
    return;
  if (subject_.likenesses.contains(&instruction))
    return pass_all(instruction.getOperand(2), instruction, type);

  if (reads_what_may_be_unset(instruction))
    taint(instruction);
  else if (!llvm::isa<llvm::LoadInst>(instruction))
    for (const Value* operand : instruction.operands())
      if (operand != callee)
        pass(operand, instruction);
  if (!type->isPointerTy())
    return;
  if (subject_.checks.bounds && selected_array(instruction))
    merge(instruction, {{}, true});
  if (llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::FreezeInst, llvm::PHINode,
                llvm::SelectInst>(instruction) ||
      family_of(callee) == "work-item") {
    for (const Value* operand : instruction.operands())
      if (operand->getType()->isPointerTy() && operand != callee)
        merge(instruction, pointees(operand));
  } else {
    merge(instruction, {{checks::any_variable}});
  }
}

} // namespace clforge::device::jit
