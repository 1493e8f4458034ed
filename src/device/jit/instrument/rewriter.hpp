#pragma once

// Puts the checks into one function. Its parts are in rewriter.cpp, memory_checks.cpp and
// builtin_checks.cpp.

#include "device/jit/instrument/companions.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace clforge::device::jit {

// Whether an instruction may report, or lead to one that does.
bool needs_site(const Subject& subject, const Flow& flow, const llvm::Instruction& instruction);

// What an output must have set of a value, which is stored as `type`.
std::vector<checks::Layout> layouts_of(const llvm::Value& value, llvm::Type* type,
                                       const llvm::DataLayout& data);

class Rewriter {
public:
  Rewriter(Plan& plan, std::size_t function)
      : emitter_(plan, function), companions_(emitter_), subject_(plan.subject), flow_(plan.flow) {}

  // `instructions` are the function's, each after those that it uses.
  void run(llvm::ArrayRef<llvm::Instruction*> instructions);

private:
  // One side of an access.
  struct Side {
    llvm::Value* pointer;
    llvm::Value* variable;
    llvm::Value* what; // Without the size, if that is not constant.
  };

  void visit(llvm::Instruction& instruction);
  // Reports `value` if it is unset. Gives `if_set`, if any, or else `if_unset`.
  llvm::Value* require_set(llvm::Instruction& at, llvm::Value* value, checks::Use use,
                           llvm::Value* if_set = nullptr, llvm::Value* if_unset = nullptr);
  llvm::Value* report_if_unset(llvm::Instruction& at, llvm::Value* shadow, checks::Use use,
                               llvm::Value* if_set, llvm::Value* if_unset);
  void check_division(llvm::Instruction& division);
  void check_component(llvm::Instruction& instruction);
  void move_variables();
  void take_addresses_from_checker();

  Side side_of(llvm::Instruction& at, llvm::Value* pointer, llvm::Value* size,
               llvm::Align alignment, checks::Access access);
  void note_access(llvm::Value* pointer, checks::Access access, std::uint64_t boundaries);
  void check_vector(llvm::Instruction& at, const Side& side, checks::Access access);
  void check_members(llvm::Instruction& at, const Side& side, llvm::Value* size,
                     checks::Access access);
  llvm::Value* needs_checker(Builder& builder, const Side& side, llvm::Type* type,
                             llvm::Align alignment, bool is_write);
  llvm::Value* private_shadow(Builder& builder, llvm::Value* pointer);
  void check_load(llvm::LoadInst& load);
  void check_store(llvm::StoreInst& store);
  void check_copy(llvm::MemIntrinsic& copy);

  void check_builtin(llvm::CallInst& call);
  void check_atomic(llvm::CallInst& call, llvm::StringRef name);
  void check_barrier(llvm::CallInst& call, llvm::StringRef name);
  void check_collective(llvm::CallInst& call, llvm::StringRef name);
  void check_async_copy(llvm::CallInst& call);
  void check_image(llvm::CallInst& call, bool is_write);
  llvm::Value* barrier_word(Builder& builder, llvm::CallInst& call);
  void add_barrier(llvm::CallInst& call, bool is_of_sub_group);

  Emitter emitter_;
  Companions companions_;
  Subject& subject_;
  const Flow& flow_;
  // The flow is known by the addresses of instructions, so none is changed or freed until the end.
  std::vector<std::pair<llvm::Instruction*, llvm::Value*>> replaced_;
  std::vector<std::pair<llvm::Use*, llvm::Value*>> redirected_;
};

// Whether it calls a builtin that may release or acquire.
bool synchronises(const llvm::Instruction& instruction);

} // namespace clforge::device::jit
