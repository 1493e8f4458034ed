#include "device/jit/ir/reach.hpp"

#include <clforge/error.hpp>

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Error.h>

namespace clforge::device::jit {

void Reach::visit(llvm::Function& function) {
  seen_.insert(&function);
  if (llvm::Error error = function.materialize())
    throw Error("cannot read the program's code").because(llvm::toString(std::move(error)));
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (llvm::Function* callee = callee_of(instruction);
        callee && seen_.contains(callee) && !functions.contains(callee))
      recursive_call = &instruction;
    for (llvm::Value* operand : instruction.operands())
      if (auto* constant = llvm::dyn_cast<llvm::Constant>(operand))
        visit(*constant);
  }
  functions.insert(&function);
}

void Reach::visit(llvm::Constant& constant) {
  if (llvm::isa<llvm::ConstantData>(constant) || !seen_.insert(&constant).second)
    return;
  if (auto* function = llvm::dyn_cast<llvm::Function>(&constant))
    return visit(*function);
  if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant)) {
    variables.insert(variable);
    if (variable->hasAttribute(linked_attribute) && !std::exchange(has_linked_, true))
      for (llvm::GlobalVariable& other : variable->getParent()->globals())
        if (other.hasAttribute(linked_attribute))
          visit(other);
  }
  for (llvm::Value* operand : constant.operands())
    if (auto* part = llvm::dyn_cast<llvm::Constant>(operand))
      visit(*part);
}

Reach::LocalLayout Reach::local_layout() const {
  LocalLayout layout;
  for (llvm::GlobalVariable* variable : variables) {
    if (variable->getAddressSpace() != local_space)
      continue;
    const llvm::DataLayout& data = variable->getDataLayout();
    const std::uint64_t offset = llvm::alignTo(layout.size, variable->getPointerAlignment(data));
    layout.offsets[variable] = offset;
    layout.size =
        llvm::SaturatingAdd<std::uint64_t>(offset, data.getTypeAllocSize(variable->getValueType()));
  }
  return layout;
}

std::uint64_t Reach::private_bytes() const {
  llvm::DenseMap<const llvm::Function*, std::uint64_t> bytes;
  for (const llvm::Function* function : functions) {
    std::uint64_t own = 0;
    std::uint64_t deepest = 0;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        if (const auto size = variable->getAllocationSize(function->getDataLayout()))
          own = llvm::SaturatingAdd<std::uint64_t>(own, *size);
      if (const llvm::Function* callee = callee_of(instruction))
        deepest = std::max(deepest, bytes.lookup(callee));
    }
    bytes[function] = llvm::SaturatingAdd(own, deepest);
  }
  return bytes.lookup(functions.back());
}

std::uint64_t Reach::inlined_size() const {
  llvm::DenseMap<const llvm::Function*, std::uint64_t> sizes;
  for (const llvm::Function* function : functions) {
    std::uint64_t size = 0;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const llvm::Function* callee = callee_of(instruction);
      size = llvm::SaturatingAdd<std::uint64_t>(size, 1, callee ? sizes.lookup(callee) : 0);
    }
    sizes[function] = size;
  }
  return sizes.lookup(functions.back());
}

} // namespace clforge::device::jit
