#include "compiler/front/hidden_pointer.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace clforge::compiler {
namespace {

using Builder = llvm::IRBuilder<>;

// `get_global_id` is declared `const`, but with a hidden pointer it reads memory.
llvm::AttributeList without_purity(llvm::LLVMContext& context, llvm::AttributeList attributes) {
  return attributes.removeFnAttribute(context, llvm::Attribute::Memory)
      .removeFnAttribute(context, llvm::Attribute::Speculatable);
}

void copy_bytes(llvm::Instruction& before, llvm::Value* to, llvm::Value* from, llvm::Type* type) {
  Builder(&before).CreateMemCpy(to, llvm::Align(1), from, llvm::Align(1),
                                before.getDataLayout().getTypeAllocSize(type));
}

// Removes a value, of which `place` now holds the bytes.
void take_from(llvm::Value* place, llvm::Instruction& value) {
  for (llvm::User* user : llvm::make_early_inc_range(value.users()))
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
      copy_bytes(*store, store->getPointerOperand(), place, value.getType());
      store->eraseFromParent();
    } else if (auto* member = llvm::dyn_cast<llvm::ExtractValueInst>(user);
               member && member->getNumIndices() == 1) {
      take_from(Builder(member).CreateConstInBoundsGEP2_32(value.getType(), place, 0,
                                                           member->getIndices().front()),
                *member);
    }
  if (!value.use_empty())
    value.replaceAllUsesWith(
        Builder(&value).CreateAlignedLoad(value.getType(), place, llvm::Align(1)));
  value.eraseFromParent();
}

void return_through(llvm::Value* place, llvm::ReturnInst& end) {
  llvm::Value* result = end.getReturnValue();
  Builder builder(&end);
  auto* load = llvm::dyn_cast<llvm::LoadInst>(result);
  if (load)
    copy_bytes(*load, place, load->getPointerOperand(), result->getType());
  else
    builder.CreateAlignedStore(result, place, llvm::Align(1));
  builder.CreateRetVoid();
  end.eraseFromParent();
  if (load && load->use_empty())
    load->eraseFromParent();
}

} // namespace

llvm::Function& with_pointer(llvm::Function& function, llvm::Type* result) {
  llvm::SmallVector<llvm::Type*> types(function.getFunctionType()->params());
  types.push_back(llvm::PointerType::get(function.getContext(), 0));
  llvm::Function* wider = llvm::Function::Create(llvm::FunctionType::get(result, types, false),
                                                 function.getLinkage(), "", function.getParent());
  wider->takeName(&function);
  wider->setAttributes(without_purity(function.getContext(), function.getAttributes()));
  wider->copyMetadata(&function, 0);
  wider->splice(wider->begin(), &function);
  for (llvm::Argument& argument : function.args())
    argument.replaceAllUsesWith(wider->getArg(argument.getArgNo()));
  function.replaceAllUsesWith(wider);
  function.eraseFromParent();
  return *wider;
}

llvm::CallInst* call_with(llvm::Instruction& instruction, llvm::Value* pointer) {
  auto& call = llvm::cast<llvm::CallBase>(instruction);
  llvm::SmallVector<llvm::Value*> arguments(call.args());
  arguments.push_back(pointer);
  llvm::CallInst* wider =
      Builder(&call).CreateCall(llvm::cast<llvm::Function>(call.getCalledOperand()), arguments);
  wider->setAttributes(without_purity(call.getContext(), call.getAttributes()));
  return wider;
}

void return_in_memory(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    llvm::Type* type = function.getReturnType();
    if (function.isDeclaration() || !type->isStructTy())
      continue;
    llvm::Function& wider = with_pointer(function, llvm::Type::getVoidTy(module.getContext()));
    for (llvm::BasicBlock& block : wider)
      if (auto* end = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator()))
        return_through(wider.getArg(wider.arg_size() - 1), *end);
    for (llvm::User* user : llvm::SmallVector<llvm::User*>(wider.users()))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(user);
          call && call->getCalledOperand() == &wider) {
        auto* place = new llvm::AllocaInst(type, 0, "", call->getFunction()->front().begin());
        call_with(*call, place);
        take_from(place, *call);
      }
  }
}

} // namespace clforge::compiler
