#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace clforge::device::jit {

// As Clang numbers them for NVPTX. Private and generic pointers share 0.
inline constexpr unsigned global_space = 1;
inline constexpr unsigned local_space = 3;

// Clang emits a kernel as a stub that calls its body, whose name has this in front.
inline constexpr llvm::StringLiteral body_prefix = "__clang_ocl_kern_imp_";

// If a program-scope variable can hold a pointer, all have this attribute, since that may point to
// any. Whatever reaches one then reaches all.
inline constexpr const char* linked_attribute = "clforge.linked";

// Whether all kernels of a program, in both tiers, must see one and the same copy of the variable.
inline bool is_shared(const llvm::GlobalVariable& variable) {
  return (variable.getAddressSpace() == global_space && !variable.isConstant()) ||
         variable.hasAttribute(linked_attribute);
}

// 0 unless it is a vector.
inline unsigned lanes_of(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 0;
}

// The function that an instruction calls by name, or null.
inline llvm::Function* callee_of(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
}

// All that one function can call or refer to. Functions of a lazily read module are materialized.
class Reach {
public:
  explicit Reach(llvm::Function& root) { visit(root); }

  // Declarations too. Without recursion, each comes after those that it calls, and the root last.
  llvm::SetVector<llvm::Function*> functions;
  llvm::SetVector<llvm::GlobalVariable*> variables;
  const llvm::Instruction* recursive_call = nullptr;

  struct LocalLayout {
    llvm::MapVector<llvm::GlobalVariable*, std::uint64_t> offsets;
    std::uint64_t size = 0;
  };
  // Where the `local` variables lie in a work-group's memory.
  LocalLayout local_layout() const;

  // Of the variables along the most demanding chain of calls.
  std::uint64_t private_bytes() const;

  // How many instructions the root would have with every call inlined.
  std::uint64_t inlined_size() const;

private:
  void visit(llvm::Function& function);
  void visit(llvm::Constant& constant);

  llvm::SmallPtrSet<llvm::Constant*, 32> seen_;
  bool has_linked_ = false;
};

} // namespace clforge::device::jit
