// Where the variables of a function live once it is checked, and when they are unset.

#include "device/jit/instrument/subject.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clforge::device::jit {
namespace {

using checks::Variable;
using llvm::AllocaInst;
using llvm::Instruction;
using llvm::Value;

class Placement {
public:
  Placement(Subject& subject, llvm::Function& function) : subject_(subject), function_(function) {}

  void run() {
    llvm::DominatorTree dominators(function_);
    std::vector<std::pair<AllocaInst*, Declared>> all;
    for (Instruction& instruction : function_.getEntryBlock())
      if (auto* memory = llvm::dyn_cast<AllocaInst>(&instruction);
          memory && !subject_.trusted.contains(memory))
        all.emplace_back(memory, declaration_of(*memory, dominators));
    std::vector<AllocaInst*> promoted;
    for (auto& [memory, declared] : all)
      if (memory->getAllocatedType()->isSingleValueType() && llvm::isAllocaPromotable(memory) &&
          is_accessed_whole(*memory))
        promoted.push_back(keep_in_registers(*memory, declared));
      else
        keep_in_memory(*memory, declared);
    llvm::PromoteMemToReg(promoted, dominators);
  }

private:
  struct Declared {
    Variable variable;
    Instruction* at = nullptr; // Where its life starts, if that is not with the function's.
    bool is_parameter = false;
    bool may_be_skipped = false; // By `goto` or `case`.
  };

  Declared declaration_of(AllocaInst& memory, const llvm::DominatorTree& dominators) const {
    Declared declared = {
        {.space = checks::Space::private_memory, .size = *memory.getAllocationSize(subject_.data)}};
    if (const auto records = llvm::findDVRDeclares(&memory); !records.empty()) {
      llvm::DbgVariableRecord& record = *records.front();
      describe(declared.variable, record.getVariable());
      declared.variable.declaration.column = location_of(record.getDebugLoc()).column;
      declared.is_parameter = record.getVariable()->isParameter();
      if (!declared.is_parameter)
        declared.at = record.getMarker()->MarkedInstr;
    }
    for (const llvm::User* user : memory.users()) {
      declared.may_be_skipped |=
          declared.at && !dominators.dominates(declared.at->getParent(),
                                               llvm::cast<Instruction>(user)->getParent());
      declared.variable.is_result |=
          user->hasOneUse() && llvm::isa<llvm::ReturnInst>(user->user_back());
    }
    return declared;
  }

  // Most variables are given a value as they are declared.
  static bool is_set_at_once(const AllocaInst& memory, const Declared& declared) {
    int budget = declared.may_be_skipped ? 0 : 64;
    for (const Instruction* at = declared.at; at && budget-- > 0; at = at->getNextNode())
      if (llvm::is_contained(at->operands(), &memory))
        return llvm::isa<llvm::StoreInst>(at);
    return declared.is_parameter;
  }

  Instruction* start() { return &*function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(); }

  static bool is_accessed_whole(const AllocaInst& memory) {
    return llvm::all_of(memory.users(), [&](const llvm::User* user) {
      return llvm::isa<llvm::LoadInst, llvm::StoreInst>(user) &&
             llvm::getLoadStoreType(user) == memory.getAllocatedType();
    });
  }

  void keep_in_memory(AllocaInst& memory, Declared& declared) {
    std::uint64_t& row = subject_.map.private_size;
    declared.variable.storage = Variable::Storage::private_row;
    declared.variable.position = llvm::alignTo(row, std::max(memory.getAlign(), llvm::Align(16)));
    row = declared.variable.position + declared.variable.size + 1; // An end is no other's start.
    const std::uint32_t id = subject_.add_variable(std::move(declared.variable));
    subject_.variables[&memory] = id;
    for (Instruction* at :
         {declared.at, !declared.at || declared.may_be_skipped ? start() : nullptr})
      if (at && subject_.checks.uninitialized)
        subject_.declarations[new llvm::FreezeInst(
            llvm::ConstantInt::getFalse(function_.getContext()), "", at->getIterator())] = id;
  }

  // For a debugger the variable stays where it is, and a twin follows its shadow and pointee.
  AllocaInst* keep_in_registers(AllocaInst& memory, Declared& declared) {
    llvm::Type* type = memory.getAllocatedType();
    const bool may_be_unset = subject_.checks.uninitialized && !is_set_at_once(memory, declared);
    const std::uint32_t id = may_be_unset ? subject_.add_variable(std::move(declared.variable)) : 0;
    for (Instruction* at : {start(), declared.at})
      if (at && may_be_unset) {
        Builder builder(at);
        builder.SetCurrentDebugLocation({});
        Value* unset = builder.Insert(new llvm::FreezeInst(llvm::Constant::getNullValue(type)));
        subject_.unset_values.insert(unset);
        builder.CreateStore(unset, &memory);
      }
    const bool has_twin = subject_.options.is_for_debugger;
    AllocaInst* twin = has_twin ? new_variable(function_, type) : &memory;
    if (!has_twin)
      for (llvm::DbgVariableRecord* record : llvm::findDVRDeclares(&memory))
        record->eraseFromParent();
    for (llvm::User* user : llvm::to_vector(memory.users())) {
      auto* access = llvm::cast<Instruction>(user);
      Builder builder(access->getNextNode());
      builder.SetCurrentDebugLocation(access->getDebugLoc());
      if (has_twin)
        subject_.trust(access);
      if (llvm::isa<llvm::StoreInst>(access)) {
        if (has_twin)
          builder.CreateStore(access->getOperand(0), twin);
        continue;
      }
      if (has_twin)
        access = replace_by_likeness(builder, *access, builder.CreateLoad(type, twin), 0);
      if (may_be_unset)
        mark_read(*access, id);
    }
    return twin;
  }

  Instruction* replace_by_likeness(Builder& builder, Instruction& value, Value* model,
                                   std::uint32_t variable) {
    Value* likeness = subject_.like(builder, &value, model, variable);
    value.replaceUsesWithIf(likeness, [&](llvm::Use& use) { return use.getUser() != likeness; });
    return llvm::cast<Instruction>(likeness);
  }

  // Setting a component of a vector is no read, and taking one reads only that.
  void mark_read(Instruction& whole, std::uint32_t variable) {
    Instruction* value = &whole;
    if (auto* user = whole.hasOneUse() ? llvm::cast<Instruction>(whole.user_back()) : nullptr;
        user && user->getOperand(0) == &whole) {
      const bool is_shuffle = llvm::isa<llvm::ShuffleVectorInst>(user);
      if (llvm::isa<llvm::ExtractElementInst>(user) ||
          (is_shuffle && llvm::isa<llvm::UndefValue>(user->getOperand(1))))
        value = user;
      else if (is_shuffle || llvm::isa<llvm::InsertElementInst>(user))
        return;
    }
    Builder builder(value->getNextNode());
    builder.SetCurrentDebugLocation(whole.getDebugLoc());
    replace_by_likeness(builder, *value, value, variable);
  }

  Subject& subject_;
  llvm::Function& function_;
};

} // namespace

void place_variables(Subject& subject, llvm::Function& function) {
  Placement(subject, function).run();
}

} // namespace clforge::device::jit
