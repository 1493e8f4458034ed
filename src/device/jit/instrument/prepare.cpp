#include "device/builtins/library.hpp"
#include "device/jit/instrument/subject.hpp"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

namespace clforge::device::jit {
namespace {

using llvm::AllocaInst;
using llvm::CallInst;
using llvm::Instruction;
using llvm::Value;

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
    place_variables(subject_, function_);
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
  // A struct that is passed by value becomes a variable, and a checked copy into that.
  void copy_struct_parameters() {
    const bool is_kernel = &function_ == &subject_.kernel;
    for (llvm::Argument& parameter : function_.args()) {
      if (!parameter.hasByValAttr())
        continue;
      AllocaInst* copy = new_variable(function_, parameter.getParamByValType());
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
        subject_.trust(move);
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
    AllocaInst* own = subject_.trust(new_variable(function_, type));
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
    builder
        .CreateStore(subject_.like(builder, subject_.trust(builder.CreateLoad(type, own)), model),
                     pointer)
        ->setMetadata(inlined_tag, tag_for(call));
  }

  // It reads the expected value, and writes it if it fails.
  void open_comparison(CallInst& call) {
    Value* pointer = call.getArgOperand(1);
    llvm::Type* type = call.getArgOperand(2)->getType();
    AllocaInst* own = stand_in(call, 1, type);
    Builder builder(&call);
    llvm::LoadInst* expected = builder.CreateLoad(type, pointer);
    llvm::StoreInst* handover = subject_.trust(builder.CreateStore(expected, own));
    subject_.handovers[handover] = checks::Use::argument;
    builder.SetInsertPoint(call.getNextNode());
    Instruction* failed = llvm::SplitBlockAndInsertIfThen(builder.CreateIsNull(&call),
                                                          builder.GetInsertPoint(), false);
    builder.SetInsertPoint(failed);
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    Instruction* store =
        builder.CreateStore(subject_.trust(builder.CreateLoad(type, own)), pointer);
    for (Instruction* part :
         {static_cast<Instruction*>(expected), static_cast<Instruction*>(handover),
          call.getParent()->getTerminator(), store})
      part->setMetadata(inlined_tag, tag_for(call));
  }

  // Its arguments have been stored side by side in its last.
  void open_printf(CallInst& call) {
    auto* values = subject_.trust(llvm::cast<AllocaInst>(call.getArgOperand(call.arg_size() - 1)));
    for (llvm::User* place : values->users())
      if (place != &call)
        subject_.handovers[subject_.trust(llvm::cast<Instruction>(place->user_back()))] =
            checks::Use::print;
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
  return family_of(function).empty() ? "" : builtins::plain_name(function->getName());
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
