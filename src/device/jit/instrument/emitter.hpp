#pragma once

// Writes calls of the checker into one function.

#include "device/jit/instrument/flow.hpp"

namespace clforge::device::jit {

// What travels beside a value. A pointer has a variable, and perhaps the array member in that.
enum class Companion { shadow, variable, member_begin, member };

// What a function gets through its hidden pointer: the checker, the work-item and the first place,
// and then the companions of parameters and of the result that are not constant.
struct Frame {
  enum Fixed { context, item, place };

  Frame() = default;
  Frame(const Flow& flow, llvm::Function& function);

  llvm::StructType* type = nullptr;
  llvm::MapVector<std::pair<llvm::Value*, Companion>, unsigned> fields;
};

// Of the same size and lanes, except for `i1`, and with integers in them.
llvm::Type* shadow_type(llvm::Type* type);
llvm::Type* companion_type(Companion companion, llvm::Type* type);

// What all functions share.
struct Plan {
  explicit Plan(Subject& subject) : subject(subject), flow(subject) {}

  Subject& subject;
  const Flow flow;
  llvm::DenseMap<const llvm::Function*, Frame> frames;
  llvm::DenseMap<const llvm::Instruction*, std::size_t> sites; // Within their function's.
  llvm::DenseMap<std::pair<llvm::Type*, std::uint64_t>, std::uint32_t> members;
  std::vector<llvm::Value*> roots; // By variable.
  bool finds_pointers = false;     // Some come from memory or from integers.
};

class Emitter {
public:
  Emitter(Plan& plan, std::size_t function);

  checks::Site& site(const llvm::Instruction& at) const {
    return record_.sites[plan.sites.find(&at)->second];
  }
  llvm::Value* place(Builder& builder, const llvm::Instruction& at) const;

  // Calls a function of entry_points.cpp, on behalf of `at` if that has a site.
  llvm::CallInst* call(Builder& builder, const llvm::Instruction& at, const llvm::Twine& name,
                       llvm::ArrayRef<llvm::Value*> arguments, llvm::Type* result = nullptr) const;
  // Has `then` write code that runs if `condition` holds, which is seldom. If it returns a value,
  // so does this: that, or else `otherwise`.
  static llvm::Value* when(Builder& builder, llvm::Value* condition,
                           llvm::function_ref<llvm::Value*(Builder&)> then,
                           llvm::Value* otherwise = nullptr);
  // The addresses of copies of some values, good until the next are made.
  llvm::SmallVector<llvm::Value*> in_memory(Builder& builder, llvm::ArrayRef<llvm::Value*> values);

  // A word of a `checks::Window`.
  llvm::Value* window(Builder& builder, llvm::Value* variable, std::size_t offset,
                      llvm::Type* type) const;
  llvm::Value* work_item_field(Builder& builder, std::size_t offset, llvm::Type* type) const;
  llvm::Value* private_address(Builder& builder, const checks::Variable& variable);

  // Where code goes that needs `value`, and must come before all of its uses.
  llvm::Instruction* after(llvm::Value& value) const;
  // The companion of a parameter, or of the result of a call of a user's function.
  llvm::Value* received(llvm::Value& value, Companion companion);
  // Gives a call of a user's function, or a return, what `companion_of` has for it.
  void send(llvm::Instruction& at,
            llvm::function_ref<llvm::Value*(llvm::Value*, Companion)> companion_of);

  Plan& plan;
  Subject& subject;
  llvm::Function& function;

private:
  llvm::Value* field(Builder& builder, const llvm::Function& of, unsigned index);

  checks::Function& record_;
  llvm::Instruction* start_; // All before it is ours, and comes before all that is the source's.
  llvm::Value* context_ = nullptr;
  llvm::Value* item_ = nullptr;
  llvm::Value* first_place_ = nullptr;
  llvm::Value* who_ = nullptr;
  llvm::Value* row_ = nullptr;
  llvm::AllocaInst* scratch_ = nullptr;
  llvm::DenseMap<const llvm::Function*, llvm::Value*> frames_;
};

} // namespace clforge::device::jit
