#include "device/jit/ir/hidden_arguments.hpp"
#include "device/jit/ir/lowering.hpp"
#include "device/jit/ir/reach.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

namespace clforge::device::jit {
namespace {

using Builder = llvm::IRBuilder<>;

constexpr const char* work_item_symbol = "__clforge_work_item";
constexpr std::size_t word = sizeof(clforge_u64);

llvm::Value* at_offset(Builder& builder, llvm::Value* base, std::size_t offset) {
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), base, offset);
}

llvm::Value* local_memory(Builder& builder, llvm::Value* item) {
  return builder.CreateLoad(builder.getPtrTy(local_space),
                            at_offset(builder, item, offsetof(clforge_work_item, local_memory)));
}

// A private copy of the work-item, with constants where the shape has them. It dissolves into
// registers once the functions that read it are inlined.
llvm::Value* specialised_item(Builder& builder, llvm::Function& entry, const Shape& shape) {
  const llvm::Align alignment(word);
  llvm::Value* item = entry.getArg(1);
  llvm::AllocaInst* copy = builder.CreateAlloca(
      llvm::ArrayType::get(builder.getInt64Ty(), sizeof(clforge_work_item) / word));
  builder.CreateMemCpy(copy, alignment, item, alignment, sizeof(clforge_work_item));
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto set = [&](std::size_t member, llvm::Value* value) {
      builder.CreateStore(value, at_offset(builder, copy, member + axis * word));
    };
    const auto below = [&](std::size_t bound) {
      return llvm::ConstantRange(llvm::APInt(64, 0), llvm::APInt(64, bound));
    };
    const auto limit = [&](std::size_t member, std::size_t bound) {
      llvm::LoadInst* value =
          builder.CreateLoad(builder.getInt64Ty(), at_offset(builder, item, member + axis * word));
      value->setMetadata(llvm::LLVMContext::MD_range,
                         llvm::MDBuilder(entry.getContext())
                             .createRange(below(bound).getLower(), below(bound).getUpper()));
      set(member, value);
    };
    const std::size_t size = shape.local_size[axis];
    llvm::Argument* id = entry.getArg(2 + axis);
    id->addAttr(llvm::Attribute::get(entry.getContext(), llvm::Attribute::Range, below(size)));
    set(offsetof(clforge_work_item, local_id),
        size == 1 ? builder.getInt64(0) : static_cast<llvm::Value*>(id));
    set(offsetof(clforge_work_item, local_size), builder.getInt64(size));
    set(offsetof(clforge_work_item, enqueued_local_size),
        builder.getInt64(shape.enqueued_local_size[axis]));
    if (shape.has_small_ids) {
      set(offsetof(clforge_work_item, global_offset), builder.getInt64(0));
      limit(offsetof(clforge_work_item, global_size), small_id_limit);
      limit(offsetof(clforge_work_item, group_id),
            llvm::divideCeil(small_id_limit, shape.enqueued_local_size[axis]));
    }
  }
  return copy;
}

llvm::Value* argument_for(Builder& builder, const llvm::Argument& parameter, llvm::Value* slots,
                          llvm::Value* item) {
  llvm::Type* type = parameter.getType();
  llvm::Value* slot = at_offset(builder, slots, parameter.getArgNo() * word);
  if (type->isPointerTy() && !parameter.hasByValAttr()) {
    if (type->getPointerAddressSpace() != local_space)
      return builder.CreateLoad(type, slot);
    return builder.CreateInBoundsPtrAdd(local_memory(builder, item),
                                        builder.CreateLoad(builder.getInt64Ty(), slot));
  }
  llvm::Value* bytes = builder.CreateLoad(builder.getPtrTy(), slot);
  if (!parameter.hasByValAttr()) {
    llvm::LoadInst* value = builder.CreateAlignedLoad(type, bytes, llvm::Align(1));
    value->setMetadata(llvm::LLVMContext::MD_invariant_load,
                       llvm::MDNode::get(type->getContext(), {}));
    return value;
  }
  llvm::AllocaInst* aligned = builder.CreateAlloca(parameter.getParamByValType());
  aligned->setAlignment(std::max(aligned->getAlign(), parameter.getParamAlign().valueOrOne()));
  builder.CreateMemCpy(aligned, aligned->getAlign(), bytes, llvm::Align(1),
                       *aligned->getAllocationSize(parameter.getParent()->getDataLayout()));
  return aligned;
}

llvm::Function& declare_entry(llvm::Module& module, std::size_t slot_count) {
  Builder builder(module.getContext());
  llvm::Type* id = builder.getInt64Ty();
  auto* type = llvm::FunctionType::get(builder.getVoidTy(),
                                       {builder.getPtrTy(), builder.getPtrTy(), id, id, id}, false);
  llvm::Function* entry =
      llvm::Function::Create(type, llvm::Function::ExternalLinkage, entry_symbol, module);
  entry->setDoesNotThrow();
  const std::array<std::size_t, 2> sizes = {slot_count * word, sizeof(clforge_work_item)};
  for (unsigned i = 0; i < sizes.size(); ++i)
    entry->addParamAttrs(i, llvm::AttrBuilder(module.getContext())
                                .addAttribute(llvm::Attribute::NoAlias)
                                .addAttribute(llvm::Attribute::ReadOnly)
                                .addAlignmentAttr(word)
                                .addDereferenceableAttr(sizes[i]));
  return *entry;
}

} // namespace

llvm::FunctionCallee work_item_function(llvm::Module& module) {
  return module.getOrInsertFunction(work_item_symbol,
                                    llvm::PointerType::get(module.getContext(), 0));
}

void move_local_variables(llvm::Module& module, const Reach::LocalLayout& layout) {
  const llvm::FunctionCallee work_item = work_item_function(module);
  for (const auto& [variable, offset] : layout.offsets) {
    llvm::convertUsersOfConstantsToInstructions({variable});
    llvm::DenseMap<llvm::Function*, llvm::Value*> addresses;
    for (llvm::Use& use : llvm::make_early_inc_range(variable->uses())) {
      auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
      if (!user)
        continue;
      llvm::Value*& address = addresses[user->getFunction()];
      if (!address) {
        Builder builder(user->getContext());
        builder.SetInsertPointPastAllocas(user->getFunction());
        address = at_offset(builder, local_memory(builder, builder.CreateCall(work_item)), offset);
      }
      use.set(address);
    }
    variable->replaceAllUsesWith(llvm::Constant::getNullValue(variable->getType()));
    variable->eraseFromParent();
  }
}

llvm::Function& add_entry(llvm::Function& kernel, const std::optional<Shape>& shape) {
  llvm::Module& module = *kernel.getParent();
  Builder builder(module.getContext());
  llvm::FunctionCallee work_item = work_item_function(module);
  const Reach reach(kernel);

  llvm::Function& entry = declare_entry(module, kernel.arg_size());
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", &entry));
  llvm::Value* item = shape ? specialised_item(builder, entry, *shape) : entry.getArg(1);
  llvm::SmallVector<llvm::Value*> arguments;
  for (const llvm::Argument& parameter : kernel.args())
    arguments.push_back(argument_for(builder, parameter, entry.getArg(0), item));
  builder.CreateCall(&kernel, arguments)
      ->setAttributes(kernel.getAttributes().removeFnAttributes(module.getContext()));
  builder.CreateRetVoid();
  kernel.setLinkage(llvm::Function::InternalLinkage);

  pass_work_item(*llvm::cast<llvm::Function>(work_item.getCallee()), reach, entry, item);
  return entry;
}

} // namespace clforge::device::jit
