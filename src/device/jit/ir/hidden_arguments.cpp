#include "device/jit/ir/hidden_arguments.hpp"

#include "compiler/front/hidden_pointer.hpp"
#include "device/jit/ir/reach.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/InstIterator.h>

namespace clforge::device::jit {

void pass_work_item(llvm::Function& work_item, const Reach& reach, llvm::Function& entry,
                    llvm::Value* item) {
  llvm::SmallPtrSet<const llvm::Function*, 32> takers = {&work_item};
  const auto needs_it = [&](const llvm::Instruction& at) { return takers.contains(callee_of(at)); };
  const auto pass_on = [&](llvm::Function& caller, llvm::Value* own) {
    for (llvm::Instruction& call : llvm::make_early_inc_range(llvm::instructions(caller)))
      if (needs_it(call)) {
        call.replaceAllUsesWith(callee_of(call) == &work_item ? own
                                                              : compiler::call_with(call, own));
        call.eraseFromParent();
      }
  };
  for (llvm::Function* function : reach.functions)
    if (llvm::any_of(llvm::instructions(function), needs_it)) {
      llvm::Function& wider = compiler::with_pointer(*function, function->getReturnType());
      takers.insert(&wider);
      pass_on(wider, wider.getArg(wider.arg_size() - 1));
    }
  pass_on(entry, item);
  work_item.eraseFromParent();
}

} // namespace clforge::device::jit
