#include "device/jit/debug/debug_info.hpp"

#include "device/jit/ir/reach.hpp"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>

namespace clforge::device::jit::debug {
namespace {

// gdb should know a kernel's body alone, by the kernel's name.
void hide_stub(llvm::Function& kernel) {
  const Reach reach(kernel);
  bool has_body = false;
  for (llvm::Function* function : reach.functions) {
    llvm::DISubprogram* source = function->getSubprogram();
    if (!source || !function->getName().contains(body_prefix))
      continue;
    has_body = true;
    if (llvm::StringRef name = source->getName(); name.consume_front(body_prefix))
      source->replaceOperandWith(2, llvm::MDString::get(kernel.getContext(), name));
    source->replaceLinkageName(nullptr);
  }
  if (has_body)
    llvm::stripDebugInfo(kernel);
}

// A `local` variable has no fixed address. It becomes a variable of its function, found through a
// pointer in the frame.
void describe_local(llvm::GlobalVariable& variable, const llvm::DIGlobalVariable& source) {
  llvm::Module& module = *variable.getParent();
  auto* scope = llvm::dyn_cast_or_null<llvm::DILocalScope>(source.getScope());
  for (llvm::Function& function : module) {
    if (!scope || function.getSubprogram() != scope->getSubprogram())
      continue;
    llvm::IRBuilder<> builder(module.getContext());
    builder.SetInsertPoint(function.front().begin());
    builder.SetCurrentDebugLocation({});
    llvm::AllocaInst* pointer = builder.CreateAlloca(variable.getType());
    builder.SetInsertPointPastAllocas(&function);
    builder.SetCurrentDebugLocation({});
    llvm::StoreInst* store = builder.CreateStore(&variable, pointer);
    llvm::DIBuilder info(module);
    info.insertDeclare(pointer,
                       info.createAutoVariable(scope, source.getName(), source.getFile(),
                                               source.getLine(), source.getType()),
                       info.createExpression({llvm::dwarf::DW_OP_deref}),
                       llvm::DILocation::get(module.getContext(), source.getLine(), 0, scope),
                       store->getIterator());
  }
}

// NVPTX's locations name an address space, which gdb cannot follow. Variables that this object does
// not define are left out, so that gdb looks for them in the one that does.
void describe_variables(llvm::Module& module) {
  llvm::LLVMContext& context = module.getContext();
  llvm::SmallVector<llvm::Metadata*> defined;
  for (llvm::GlobalVariable& variable : module.globals()) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
    variable.getDebugInfo(descriptions);
    variable.eraseMetadata(llvm::LLVMContext::MD_dbg);
    if (descriptions.empty() || variable.isDeclaration())
      continue;
    llvm::DIGlobalVariable* source = descriptions.front()->getVariable();
    if (variable.getAddressSpace() == local_space) {
      describe_local(variable, *source);
      continue;
    }
    auto* plain = llvm::DIGlobalVariableExpression::get(context, source,
                                                        llvm::DIExpression::get(context, {}));
    variable.addDebugInfo(plain);
    defined.push_back(plain);
  }
  for (llvm::DICompileUnit* unit : module.debug_compile_units()) {
    llvm::SmallVector<llvm::Metadata*> own;
    for (llvm::DIGlobalVariableExpression* old : unit->getGlobalVariables()) {
      const auto found = llvm::find_if(defined, [&](const llvm::Metadata* each) {
        return llvm::cast<llvm::DIGlobalVariableExpression>(each)->getVariable() ==
               old->getVariable();
      });
      if (found != defined.end())
        own.push_back(*found);
      else if (old->getExpression()->isConstant())
        own.push_back(old);
    }
    unit->replaceGlobalVariables(llvm::MDTuple::get(context, own));
  }
}

} // namespace

void keep_debug_info(llvm::Function& kernel) {
  hide_stub(kernel);
  llvm::Module& module = *kernel.getParent();
  describe_variables(module);
  // gdb steps past the stores of the arguments only if the producer's name starts so.
  for (llvm::DICompileUnit* unit : module.debug_compile_units())
    unit->replaceOperandWith(1, llvm::MDString::get(module.getContext(), "clang for clforge"));
}

} // namespace clforge::device::jit::debug
