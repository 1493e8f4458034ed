#pragma once

// A kernel on its way through instrumentation, with what each step leaves for the next.

#include "device/checks/abi.hpp"
#include "device/jit/instrument/instrument.hpp"
#include "device/jit/instrument/source_info.hpp"
#include "device/jit/ir/reach.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/IRBuilder.h>

namespace clforge::device::jit {

using Builder = llvm::IRBuilder<>;

struct Subject {
  Subject(llvm::Function& kernel, const Instrumentation& options)
      : kernel(kernel), module(*kernel.getParent()), data(module.getDataLayout()), options(options),
        checks(options.checks), types(module) {
    map.variables.resize(checks::first_variable);
    map.members.resize(1);
  }

  std::uint32_t add_variable(checks::Variable variable) {
    map.variables.push_back(std::move(variable));
    return static_cast<std::uint32_t>(map.variables.size() - 1);
  }

  template <typename Access>
  Access* trust(Access* access) {
    trusted.insert(access);
    return access;
  }

  // Adds one of `likenesses`.
  llvm::Value* like(Builder& builder, llvm::Value* value, llvm::Value* model,
                    std::uint32_t variable = 0) {
    llvm::Value* likeness =
        builder.Insert(llvm::SelectInst::Create(builder.getTrue(), value, model));
    likenesses[likeness] = variable;
    return likeness;
  }

  llvm::Function& kernel;
  llvm::Module& module;
  const llvm::DataLayout& data;
  const Instrumentation& options;
  const Checks& checks;
  SourceTypes types;
  checks::Map map;

  // The user's functions. Each comes after those that it calls.
  std::vector<llvm::Function*> functions;
  // The variables in memory: arguments, globals and allocas.
  llvm::MapVector<llvm::Value*, std::uint32_t> variables;
  // Accesses that the source does not have.
  llvm::DenseSet<const llvm::Instruction*> trusted;
  // Those of them that hand a value to a builtin.
  llvm::DenseMap<const llvm::Instruction*, checks::Use> handovers;
  // The addresses of vectors' components, with the alignment of the vector.
  llvm::DenseMap<const llvm::Value*, llvm::Align> components;

  // These stand in the code until it is instrumented.
  // A `freeze` where a variable in memory starts its life.
  llvm::DenseMap<const llvm::Instruction*, std::uint32_t> declarations;
  // A `freeze` that is the value of a variable in registers before it is set.
  llvm::DenseSet<const llvm::Value*> unset_values;
  // `select true, value, model`: a value with the shadow and the pointee of its model. With a
  // variable, it is a read of that.
  llvm::DenseMap<const llvm::Value*, std::uint32_t> likenesses;
  // Instructions that have been replaced, to be freed at the end.
  std::vector<llvm::Instruction*> spent;
};

// The metadata that names the builtin that an instruction was inlined from.
inline constexpr const char* inlined_tag = "clforge.builtin";

// Its name in the source, such as "vload4", if it is a builtin.
llvm::StringRef builtin_name(const llvm::Function* function);
// The value of `builtins::family_attribute`, or empty.
llvm::StringRef family_of(const llvm::Function* function);
bool is_users(const llvm::Function* function);
// The builtin that an instruction calls, or was inlined from.
llvm::StringRef builtin_behind(const llvm::Instruction& instruction);

inline llvm::AllocaInst* new_variable(llvm::Function& function, llvm::Type* type) {
  return new llvm::AllocaInst(type, 0, "", function.getEntryBlock().begin());
}

// What the code took a pointer to point to when it made it, or null.
llvm::Type* type_at(const llvm::Value* pointer);

// Brings a function to the form in which each access to memory is one that the source has: see the
// steps in prepare.cpp. Registers its variables.
void prepare(Subject& subject, llvm::Function& function);

// A variable whose address is never taken becomes values, and the others move to the checker's
// memory.
void place_variables(Subject& subject, llvm::Function& function);

// An access to some components of a vector in memory becomes accesses to just those. A `float3`
// variable is accessed as three components throughout.
void narrow_vector_accesses(Subject& subject, llvm::Function& function);

} // namespace clforge::device::jit
