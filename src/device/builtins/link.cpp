#include "device/builtins/library.hpp"
#include "device/builtins/print.hpp"
#include "device/builtins/shards.hpp"

#include <clforge/error.hpp>

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/IRMover.h>

#include <map>

namespace clforge::device::builtins {
namespace {

void check(llvm::Error error) {
  if (error)
    throw Error("cannot link the built-in functions")
        .because(llvm::toString(std::move(error)))
        .hint("this copy of clforge is damaged: install it again");
}

PrintArgument describe(llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  const auto lanes = static_cast<std::uint8_t>(vector ? vector->getNumElements() : 1);
  const auto size = static_cast<std::uint8_t>(type->getScalarSizeInBits() / 8);
  if (type->isPointerTy())
    return {PrintArgument::Kind::pointer, sizeof(void*), 1};
  if (size == 0 || size > 8)
    return {PrintArgument::Kind::other, 0, 0};
  return {type->isFPOrFPVectorTy() ? PrintArgument::Kind::real : PrintArgument::Kind::integer, size,
          lanes};
}

// Native code cannot take vectors through `...`. So the arguments go on the stack, without padding,
// and `__clforge_printf(format, descriptions, count, values)` is called with a table of their
// types.
void rewrite_printf(llvm::CallInst& call) {
  llvm::Module& module = *call.getModule();
  llvm::LLVMContext& context = module.getContext();
  llvm::Type* const byte = llvm::Type::getInt8Ty(context);
  const auto number = [&](std::size_t value) {
    return llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), value);
  };
  std::vector<PrintArgument> descriptions;
  std::size_t size = 0;
  for (const llvm::Use& argument : llvm::drop_begin(call.args())) {
    descriptions.push_back(describe(argument->getType()));
    size += descriptions.back().size();
  }

  auto* values = new llvm::AllocaInst(llvm::ArrayType::get(byte, size), 0, nullptr, llvm::Align(1),
                                      "", call.getFunction()->getEntryBlock().begin());
  std::size_t offset = 0;
  for (unsigned i = 0; i < descriptions.size(); offset += descriptions[i++].size())
    if (descriptions[i].size() != 0) {
      auto* place = llvm::GetElementPtrInst::CreateInBounds(byte, values, {number(offset)}, "",
                                                            call.getIterator());
      auto* store = new llvm::StoreInst(call.getArgOperand(i + 1), place, false, llvm::Align(1),
                                        call.getIterator());
      store->setDebugLoc(call.getDebugLoc());
    }

  llvm::Value* const format = call.getArgOperand(0);
  llvm::Constant* const table = llvm::ConstantDataArray::get(
      context, llvm::ArrayRef(reinterpret_cast<const std::uint8_t*>(descriptions.data()),
                              descriptions.size() * sizeof(PrintArgument)));
  auto* types = new llvm::GlobalVariable(
      module, table->getType(), true, llvm::GlobalValue::PrivateLinkage, table, "__clforge.printf",
      nullptr, llvm::GlobalValue::NotThreadLocal, format->getType()->getPointerAddressSpace());
  llvm::Value* const count = number(descriptions.size());
  auto* replacement = llvm::CallInst::Create(
      module.getOrInsertFunction("__clforge_printf", count->getType(), format->getType(),
                                 types->getType(), count->getType(), values->getType()),
      {format, types, count, values}, "", call.getIterator());
  replacement->setDebugLoc(call.getDebugLoc());
  call.replaceAllUsesWith(replacement);
  call.eraseFromParent();
}

void rewrite_printf_calls(llvm::Module& module) {
  llvm::Function* const printf = module.getFunction("printf");
  if (!printf || !printf->isDeclaration())
    return;
  for (llvm::User* user : llvm::make_early_inc_range(printf->users()))
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(user);
        call && call->getCalledFunction() == printf && call->getType()->isIntegerTy(32) &&
        call->arg_size() != 0 && call->getArgOperand(0)->getType()->isPointerTy())
      rewrite_printf(*call);
  if (printf->use_empty())
    printf->eraseFromParent();
}

// Defines the builtins that the module now lacks, whose bodies may lack others. False if none.
bool link_round(llvm::Module& module, llvm::IRMover& mover) {
  std::map<std::string_view, std::vector<std::string>> wanted;
  for (const llvm::GlobalObject& object : module.global_objects())
    if (object.isDeclaration() && !object.use_empty())
      if (const std::string_view shard = shard_of(object.getName()); !shard.empty())
        wanted[shard].push_back(object.getName().str());

  for (const auto& [bitcode, symbols] : wanted) {
    auto loaded = llvm::getLazyBitcodeModule({bitcode, "builtins"}, module.getContext());
    check(loaded.takeError());
    std::unique_ptr<llvm::Module>& shard = *loaded;
    shard->setTargetTriple(module.getTargetTriple());
    shard->setDataLayout(module.getDataLayout());
    std::vector<llvm::GlobalValue*> values;
    for (const std::string& symbol : symbols)
      values.push_back(shard->getNamedValue(symbol));
    const auto take_too = [](llvm::GlobalValue& value, const llvm::IRMover::ValueAdder& add) {
      add(value);
    };
    check(mover.move(std::move(shard), values, take_too, false));
  }
  return !wanted.empty();
}

} // namespace

bool provides(std::string_view symbol) {
  return symbol == "printf" || !shard_of(symbol).empty();
}

void link(llvm::Module& module) {
  rewrite_printf_calls(module);

  // A program may define a function under a builtin's name. Other builtins must not call that one.
  std::vector<std::pair<llvm::GlobalObject*, std::string>> namesakes;
  for (llvm::GlobalObject& object : module.global_objects())
    if (!object.isDeclaration() && provides(object.getName())) {
      namesakes.emplace_back(&object, object.getName());
      object.setName("");
    }

  llvm::IRMover mover(module);
  while (link_round(module, mover)) {
  }
  for (llvm::GlobalObject& object : module.global_objects())
    if (!object.isDeclaration() && provides(object.getName()))
      object.setLinkage(llvm::GlobalValue::InternalLinkage);

  for (const auto& [object, name] : namesakes) {
    if (llvm::GlobalValue* builtin = module.getNamedValue(name))
      builtin->setName(name + ".builtin");
    object->setName(name);
  }
}

} // namespace clforge::device::builtins
