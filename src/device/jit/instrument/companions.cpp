#include "device/jit/instrument/companions.hpp"

namespace clforge::device::jit {

using llvm::Instruction;
using llvm::Value;

Value* Companions::of(Value* value, Companion companion) {
  const Flow& flow = emitter_.plan.flow;
  llvm::Type* type = companion_type(companion, value->getType());
  if (companion == Companion::shadow) {
    if (!flow.may_be_unset(value))
      return llvm::Constant::getNullValue(type);
  } else if (const Pointees pointees = flow.pointees(value); companion != Companion::variable) {
    if (!pointees.may_be_member)
      return llvm::Constant::getNullValue(type);
  } else if (pointees.only() || pointees.variables.empty()) {
    return llvm::ConstantInt::get(type, pointees.only().value_or(checks::null_variable));
  }
  if (Value* known = known_.lookup({value, companion}))
    return known;

  Value* result = nullptr;
  auto* instruction = llvm::dyn_cast<Instruction>(value);
  if (!instruction || is_users(callee_of(*instruction))) {
    result = emitter_.received(*value, companion);
  } else if (auto* choice = llvm::dyn_cast<llvm::PHINode>(value)) {
    result = llvm::PHINode::Create(type, choice->getNumIncomingValues(), "", choice->getIterator());
    unfilled_.emplace_back(choice, companion);
  } else {
    result = companion == Companion::shadow ? derive_shadow(*instruction)
                                            : derive_pointee(*instruction, companion);
  }
  return known_[{value, companion}] = result;
}

void Companions::finish() {
  while (!unfilled_.empty()) {
    const auto [choice, companion] = unfilled_.back();
    unfilled_.pop_back();
    auto* own = llvm::cast<llvm::PHINode>(of(choice, companion));
    for (unsigned i = 0; i < choice->getNumIncomingValues(); ++i) {
      Value* incoming = of(choice->getIncomingValue(i), companion);
      own->addIncoming(incoming, choice->getIncomingBlock(i));
    }
  }
}

Value* Companions::shadow_of_read(Instruction& likeness, std::uint32_t variable) {
  Value* given = shadow(likeness.getOperand(2));
  if (variable == 0)
    return given;
  Builder builder(&likeness);
  const auto name_it = [&](Builder& inner) {
    Value* bytes = emitter_.in_memory(inner, given).front();
    emitter_.call(inner, likeness, "first_read",
                  {inner.getInt64(variable), bytes,
                   inner.getInt64(subject_.data.getTypeStoreSize(given->getType()))});
    return inner.CreateAlignedLoad(given->getType(), bytes, llvm::Align(8));
  };
  return Emitter::when(builder, any_unset(builder, given), name_it, given);
}

Value* Companions::derive_shadow(Instruction& instruction) {
  if (subject_.unset_values.contains(&instruction))
    return llvm::Constant::getAllOnesValue(shadow_type(instruction.getType()));
  if (const auto read = subject_.likenesses.find(&instruction); read != subject_.likenesses.end())
    return shadow_of_read(instruction, read->second);
  llvm::SmallVector<Value*> shadows;
  for (Value* operand : instruction.operands())
    if (!llvm::isa<llvm::Function>(operand) && !operand->getType()->isMetadataTy())
      shadows.push_back(shadow(operand));
  Builder builder(&instruction);
  return propagate(builder, instruction, shadows);
}

Value* Companions::derive_pointee(Instruction& instruction, Companion companion) {
  if (llvm::ArrayType* array = selected_array(instruction);
      array && companion != Companion::variable) {
    Builder builder(emitter_.after(instruction));
    return companion == Companion::member
               ? builder.getInt64(member_for(array, instruction))
               : builder.CreatePtrToInt(&instruction, builder.getInt64Ty());
  }
  if (subject_.likenesses.contains(&instruction))
    return of(instruction.getOperand(2), companion);
  if (llvm::isa<llvm::SelectInst>(instruction)) {
    Value* if_true = of(instruction.getOperand(1), companion);
    Value* if_false = of(instruction.getOperand(2), companion);
    return Builder(&instruction).CreateSelect(instruction.getOperand(0), if_true, if_false);
  }
  if (llvm::isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst, llvm::FreezeInst>(instruction) ||
      family_of(callee_of(instruction)) == "work-item")
    return of(instruction.getOperand(0), companion);
  Builder builder(emitter_.after(instruction));
  return emitter_.call(builder, instruction, "variable_of", {&instruction}, builder.getInt64Ty());
}

std::uint32_t Companions::member_for(llvm::ArrayType* array, const Value& address) {
  llvm::StructType* owner = nullptr;
  unsigned field = 0;
  if (selected_array(address) == array) {
    const auto& selection = llvm::cast<llvm::GetElementPtrInst>(address);
    owner = llvm::cast<llvm::StructType>(selection.getSourceElementType());
    field = llvm::cast<llvm::ConstantInt>(selection.getOperand(2))->getZExtValue();
  }
  std::vector<checks::Member>& members = subject_.map.members;
  const auto [at, is_new] = emitter_.plan.members.try_emplace(
      {owner ? static_cast<llvm::Type*>(owner) : array, field}, members.size());
  if (is_new)
    members.push_back(subject_.types.member(array, owner, field));
  return at->second;
}

} // namespace clforge::device::jit
