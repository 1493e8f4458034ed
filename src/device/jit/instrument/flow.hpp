#pragma once

// What can be known before a kernel runs: which variables a pointer may be derived from, and which
// values may be unset. All else needs no code to follow it. A function stands for its result.

#include "device/jit/instrument/subject.hpp"

namespace clforge::device::jit {

struct Pointees {
  // The one variable, if it is always that.
  std::optional<std::uint32_t> only() const {
    return variables.size() == 1 && variables[0] != checks::any_variable
               ? std::optional(variables[0])
               : std::nullopt;
  }

  llvm::SmallVector<std::uint32_t, 2> variables; // In order.
  bool may_be_member = false;                    // From an array in a struct.
};

// The array in a struct that an address selects, or null. One of a single element is left out,
// since code may use it for an array of any length.
llvm::ArrayType* selected_array(const llvm::Value& address);

// Whether a pointer leaves the code's sight here.
bool is_escape(const Subject& subject, const llvm::Use& use);

class Flow {
public:
  // Also marks the variables that escape.
  explicit Flow(Subject& subject);

  Pointees pointees(const llvm::Value* pointer) const;
  bool may_be_unset(const llvm::Value* value) const { return unset_.contains(value); }

private:
  void update(const llvm::Instruction& instruction);
  void merge(const llvm::Value& into, const Pointees& more);
  void taint(const llvm::Value& value);
  void changed(const llvm::Value& value);
  bool reads_what_may_be_unset(const llvm::Instruction& instruction) const;

  Subject& subject_;
  llvm::DenseMap<const llvm::Value*, Pointees> pointees_;
  llvm::DenseSet<const llvm::Value*> unset_;
  llvm::SetVector<const llvm::Instruction*> pending_;
};

} // namespace clforge::device::jit
