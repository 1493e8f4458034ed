#pragma once

// Code for what travels beside a value, written when it is first asked for and next to the value.

#include "device/jit/instrument/emitter.hpp"

namespace clforge::device::jit {

class Companions {
public:
  explicit Companions(Emitter& emitter) : emitter_(emitter), subject_(emitter.subject) {}

  llvm::Value* of(llvm::Value* value, Companion companion);
  llvm::Value* shadow(llvm::Value* value) { return of(value, Companion::shadow); }
  // For what reads memory, which must be instrumented before any use of its value is.
  void set_shadow(llvm::Value& value, llvm::Value* shadow) {
    known_[{&value, Companion::shadow}] = shadow;
  }
  // Fills in the phis, once all instructions have been seen.
  void finish();

  // The number of the array in `Map::members`. `address` is where it is, and may give its name.
  std::uint32_t member_for(llvm::ArrayType* array, const llvm::Value& address);

private:
  llvm::Value* derive_shadow(llvm::Instruction& instruction);
  llvm::Value* derive_pointee(llvm::Instruction& instruction, Companion companion);
  llvm::Value* shadow_of_read(llvm::Instruction& likeness, std::uint32_t variable);

  Emitter& emitter_;
  Subject& subject_;
  llvm::DenseMap<std::pair<llvm::Value*, Companion>, llvm::Value*> known_;
  std::vector<std::pair<llvm::PHINode*, Companion>> unfilled_;
};

// Whether any byte of a shadow is not `shadow_set`. Not for aggregates.
llvm::Value* any_unset(Builder& builder, llvm::Value* shadow);
// A shadow for `type` that is unset wherever a lane of `shadow` is, or if the lanes differ, any.
llvm::Value* refitted(Builder& builder, llvm::Value* shadow, llvm::Type* type);

// The shadow of an instruction's result, from those of its operands.
llvm::Value* propagate(Builder& builder, llvm::Instruction& instruction,
                       llvm::ArrayRef<llvm::Value*> shadows);

} // namespace clforge::device::jit
