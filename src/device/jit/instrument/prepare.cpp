#include "device/builtins/library.hpp"
#include "device/jit/instrument/subject.hpp"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace clforge::device::jit {
namespace {

using checks::Variable;
using llvm::AllocaInst;
using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

constexpr const char* inlined_tag = "clforge.builtin";

// A pointer may be null, misaligned or outside its variable, and the code must still get to the
// check.
template <typename Owner>
void drop_promises(Owner& owner, unsigned parameters, bool keeps_copies) {
  llvm::AttributeMask promises;
  for (const auto kind :
       {llvm::Attribute::NoAlias, llvm::Attribute::NonNull, llvm::Attribute::Dereferenceable,
        llvm::Attribute::DereferenceableOrNull, llvm::Attribute::ReadOnly,
        llvm::Attribute::ReadNone, llvm::Attribute::WriteOnly, llvm::Attribute::Writable,
        llvm::Attribute::Captures, llvm::Attribute::NoUndef, llvm::Attribute::DeadOnReturn,
        llvm::Attribute::Initializes})
    promises.addAttribute(kind);
  if (!keeps_copies)
    promises.addAttribute(llvm::Attribute::ByVal).addAttribute(llvm::Attribute::Alignment);
  owner.removeRetAttrs(promises);
  for (unsigned i = 0; i < parameters; ++i)
    owner.removeParamAttrs(i, promises);
}

// The builtins whose bodies say best which bytes they touch, or which lanes they pass on.
bool is_transparent(const llvm::Function* callee) {
  const llvm::StringRef name = builtin_name(callee);
  return name.starts_with("vload") || name.starts_with("vstore") ||
         name.starts_with("async_work_group") || name.starts_with("shuffle") || name == "select" ||
         name == "cross";
}

class Preparation {
public:
  Preparation(Subject& subject, llvm::Function& function)
      : subject_(subject), function_(function), context_(function.getContext()) {}

  void run() {
    llvm::removeUnreachableBlocks(function_);
    copy_struct_parameters();
    open_builtins();
    spell_out_addresses();
    restore_alignments();
    narrow_vector_accesses(subject_, function_);
    place_variables();
    for (Instruction& instruction : llvm::instructions(function_)) {
      if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
        address->setNoWrapFlags(llvm::GEPNoWrapFlags::none());
      else if (auto* call = llvm::dyn_cast<CallInst>(&instruction);
               call && is_users(callee_of(*call)))
        drop_promises(*call, call->arg_size(), false);
      else if (llvm::isa<llvm::LoadInst>(instruction))
        instruction.dropUBImplyingAttrsAndUnknownMetadata({context_.getMDKindID(inlined_tag)});
      if (!subject_.options.is_for_debugger)
        instruction.dropDbgRecords();
    }
  }

private:
  AllocaInst* new_variable(llvm::Type* type) {
    return new AllocaInst(type, 0, "", function_.getEntryBlock().begin());
  }

  template <typename Access>
  Access* trust(Access* access) {
    subject_.trusted.insert(access);
    return access;
  }

  Value* like(Builder& builder, Value* value, Value* model, std::uint32_t variable = 0) {
    Value* likeness = builder.Insert(llvm::SelectInst::Create(builder.getTrue(), value, model));
    subject_.likenesses[likeness] = variable;
    return likeness;
  }

  // A struct that is passed by value becomes a variable, and a checked copy into that.
  void copy_struct_parameters() {
    const bool is_kernel = &function_ == &subject_.kernel;
    for (llvm::Argument& parameter : function_.args()) {
      if (!parameter.hasByValAttr())
        continue;
      AllocaInst* copy = new_variable(parameter.getParamByValType());
      copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
      parameter.replaceAllUsesWith(copy);
      Builder builder(context_);
      builder.SetInsertPointPastAllocas(&function_);
      builder.SetCurrentDebugLocation({}); // To a debugger it is part of the prologue.
      const std::uint64_t size = *copy->getAllocationSize(subject_.data);
      // The host's bytes are in no variable, so all that the checker hears is that these are set.
      if (is_kernel)
        builder.CreateMemSet(copy, builder.getInt8(0), size, llvm::Align(1));
      CallInst* move = builder.CreateMemCpy(copy, llvm::Align(1), &parameter, llvm::Align(1), size);
      if (is_kernel)
        trust(move);
    }
    drop_promises(function_, function_.arg_size(), is_kernel);
  }

  // `&table[2]` is a constant, until it is an instruction that the flow can follow.
  void spell_out_addresses() {
    llvm::SetVector<llvm::Constant*> expressions;
    const auto add_operands = [&](llvm::User& user) {
      for (Value* operand : user.operands())
        if (auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(operand))
          expressions.insert(expression);
    };
    llvm::for_each(llvm::instructions(function_), add_operands);
    for (std::size_t done = 0; done < expressions.size();)
      add_operands(*expressions[done++]);
    llvm::convertUsersOfConstantsToInstructions(expressions.getArrayRef(), &function_, false, true);
  }

  // For `*(float4*)&array[i]` Clang asks only the array's alignment. Other compilers need the
  // type's.
  void restore_alignments() {
    for (Instruction& access : llvm::instructions(function_)) {
      if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) ||
          llvm::getLoadStoreType(&access)->isAggregateType() || access.hasMetadata(inlined_tag) ||
          subject_.trusted.contains(&access))
        continue;
      llvm::Type* there = type_at(llvm::getLoadStorePointerOperand(&access));
      while (there && there->isArrayTy())
        there = there->getArrayElementType();
      const llvm::Align natural = subject_.data.getABITypeAlign(llvm::getLoadStoreType(&access));
      if (there && !there->isStructTy() && subject_.data.getABITypeAlign(there) < natural &&
          llvm::getLoadStoreAlignment(&access) < natural)
        llvm::setLoadStoreAlignment(&access, natural);
    }
  }

  void open_builtins() {
    llvm::SmallVector<llvm::CallBase*> calls;
    for (Instruction& instruction : llvm::instructions(function_))
      if (!family_of(callee_of(instruction)).empty())
        calls.push_back(llvm::cast<CallInst>(&instruction));
    while (!calls.empty()) {
      auto& call = *llvm::cast<CallInst>(calls.pop_back_val());
      llvm::Function* callee = callee_of(call);
      const llvm::StringRef name = builtin_name(callee);
      const bool has_pointer = llvm::any_of(callee->args(), [](const llvm::Argument& parameter) {
        return parameter.getType()->isPointerTy();
      });
      if (is_transparent(callee) ||
          (has_pointer && family_of(callee) == "plain" && call.hasMetadata(inlined_tag)))
        llvm::append_range(calls, inline_builtin(call));
      else if (name.starts_with("atomic_compare_exchange"))
        open_comparison(call);
      else if (family_of(callee) == "printf")
        open_printf(call);
      else if (has_pointer && family_of(callee) == "plain" && name != "prefetch")
        open_second_result(call, name);
    }
  }

  llvm::MDNode* tag_for(const CallInst& call) {
    return llvm::MDNode::get(context_, llvm::MDString::get(context_, builtin_behind(call)));
  }

  llvm::SmallVector<llvm::CallBase*> inline_builtin(CallInst& call) {
    llvm::Function& callee = *callee_of(call);
    drop_promises(callee, callee.arg_size(), false);
    drop_promises(call, call.arg_size(), false);
    llvm::MDNode* tag = tag_for(call);
    for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(callee)))
      if (instruction.isLifetimeStartOrEnd())
        instruction.eraseFromParent();
      else
        instruction.setMetadata(inlined_tag, tag);
    llvm::InlineFunctionInfo info;
    llvm::InlineFunction(call, info, false, nullptr, false);
    llvm::erase_if(info.InlinedCallSites, [](const llvm::CallBase* inner) {
      return family_of(callee_of(*inner)).empty();
    });
    return llvm::to_vector(info.InlinedCallSites);
  }

  // Has the builtin work on a variable of ours in place of what an argument points to.
  AllocaInst* stand_in(CallInst& call, unsigned argument, llvm::Type* type) {
    AllocaInst* own = trust(new_variable(type));
    call.setArgOperand(
        argument, Builder(&call).CreateAddrSpaceCast(own, call.getArgOperand(argument)->getType()));
    return own;
  }

  // `sincos`, `frexp` and their like.
  void open_second_result(CallInst& call, llvm::StringRef name) {
    llvm::Type* type = call.getType();
    if (name == "frexp" || name == "remquo" || name == "lgamma_r")
      type = type->getWithNewType(llvm::Type::getInt32Ty(context_));
    Value* pointer = call.getArgOperand(call.arg_size() - 1);
    AllocaInst* own = stand_in(call, call.arg_size() - 1, type);
    Builder builder(call.getNextNode());
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    Value* model = type == call.getType() ? &call : builder.CreateFPToSI(&call, type);
    builder.CreateStore(like(builder, trust(builder.CreateLoad(type, own)), model), pointer)
        ->setMetadata(inlined_tag, tag_for(call));
  }

  // It reads the expected value, and writes it if it fails.
  void open_comparison(CallInst& call) {
    Value* pointer = call.getArgOperand(1);
    llvm::Type* type = call.getArgOperand(2)->getType();
    AllocaInst* own = stand_in(call, 1, type);
    Builder builder(&call);
    llvm::LoadInst* expected = builder.CreateLoad(type, pointer);
    llvm::StoreInst* handover = trust(builder.CreateStore(expected, own));
    subject_.handovers[handover] = checks::Use::argument;
    builder.SetInsertPoint(call.getNextNode());
    Instruction* failed = llvm::SplitBlockAndInsertIfThen(builder.CreateIsNull(&call),
                                                          builder.GetInsertPoint(), false);
    builder.SetInsertPoint(failed);
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    Instruction* store = builder.CreateStore(trust(builder.CreateLoad(type, own)), pointer);
    for (Instruction* part :
         {static_cast<Instruction*>(expected), static_cast<Instruction*>(handover),
          call.getParent()->getTerminator(), store})
      part->setMetadata(inlined_tag, tag_for(call));
  }

  // Its arguments have been stored side by side in its last.
  void open_printf(CallInst& call) {
    auto* values = trust(llvm::cast<AllocaInst>(call.getArgOperand(call.arg_size() - 1)));
    for (llvm::User* place : values->users())
      if (place != &call)
        subject_.handovers[trust(llvm::cast<Instruction>(place->user_back()))] = checks::Use::print;
  }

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

  // A variable whose address is never taken becomes values, and the others move to the checker's
  // memory.
  void place_variables() {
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
        subject_.declarations[new llvm::FreezeInst(llvm::ConstantInt::getFalse(context_), "",
                                                   at->getIterator())] = id;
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
    AllocaInst* twin = has_twin ? new_variable(type) : &memory;
    if (!has_twin)
      for (llvm::DbgVariableRecord* record : llvm::findDVRDeclares(&memory))
        record->eraseFromParent();
    for (llvm::User* user : llvm::to_vector(memory.users())) {
      auto* access = llvm::cast<Instruction>(user);
      Builder builder(access->getNextNode());
      builder.SetCurrentDebugLocation(access->getDebugLoc());
      if (has_twin)
        trust(access);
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
    Value* likeness = like(builder, &value, model, variable);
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
  llvm::LLVMContext& context_;
};

} // namespace

llvm::StringRef family_of(const llvm::Function* function) {
  return function ? function->getFnAttribute(builtins::family_attribute).getValueAsString() : "";
}

bool is_users(const llvm::Function* function) {
  return function && !function->isDeclaration() && family_of(function).empty();
}

llvm::StringRef builtin_name(const llvm::Function* function) {
  if (family_of(function).empty())
    return {};
  llvm::StringRef name = function->getName();
  if (unsigned length = 0; name.consume_front("_Z") && !name.consumeInteger(10, length))
    return name.take_front(length);
  return name;
}

llvm::StringRef builtin_behind(const Instruction& instruction) {
  if (const llvm::MDNode* tag = instruction.getMetadata(inlined_tag))
    return llvm::cast<llvm::MDString>(tag->getOperand(0))->getString();
  return builtin_name(callee_of(instruction));
}

llvm::Type* type_at(const Value* pointer) {
  while (const auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(pointer))
    pointer = cast->getPointerOperand();
  if (const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer))
    return address->getResultElementType();
  if (const auto* variable = llvm::dyn_cast<AllocaInst>(pointer))
    return variable->getAllocatedType();
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(pointer);
  return variable ? variable->getValueType() : nullptr;
}

void prepare(Subject& subject, llvm::Function& function) {
  Preparation(subject, function).run();
}

} // namespace clforge::device::jit
