#include "device/jit/instrument/emitter.hpp"

#include "device/builtins/abi.h"
#include "device/jit/ir/lowering.hpp"

#include <llvm/IR/MDBuilder.h>

namespace clforge::device::jit {
namespace {

using llvm::Instruction;
using llvm::Type;
using llvm::Value;

Value* load_invariant(Builder& builder, Type* type, Value* base, Value* offset) {
  llvm::LoadInst* load = builder.CreateLoad(type, builder.CreatePtrAdd(base, offset));
  load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                    llvm::MDNode::get(type->getContext(), {}));
  return load;
}

} // namespace

Type* shadow_type(Type* type) {
  llvm::LLVMContext& context = type->getContext();
  if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type))
    return llvm::ArrayType::get(shadow_type(array->getElementType()), array->getNumElements());
  if (auto* structure = llvm::dyn_cast<llvm::StructType>(type))
    return llvm::StructType::get(
        context, llvm::to_vector(llvm::map_range(structure->elements(), shadow_type)),
        structure->isPacked());
  const unsigned bits = type->isPointerTy() ? 64 : type->getScalarSizeInBits();
  return type->getWithNewType(
      Type::getIntNTy(context, bits == 1 ? 32 : std::max(8U, llvm::bit_ceil(bits))));
}

Type* companion_type(Companion companion, Type* type) {
  return companion == Companion::shadow ? shadow_type(type) : Type::getInt64Ty(type->getContext());
}

Frame::Frame(const Flow& flow, llvm::Function& function) {
  Builder builder(function.getContext());
  std::vector<Type*> types = {builder.getPtrTy(), builder.getInt64Ty(), builder.getInt64Ty()};
  const auto add = [&](Value& value, Type* of) {
    const auto add_one = [&](Companion companion) {
      fields[{&value, companion}] = types.size();
      types.push_back(companion_type(companion, of));
    };
    if (flow.may_be_unset(&value))
      add_one(Companion::shadow);
    const Pointees pointees = flow.pointees(&value);
    if (pointees.variables.size() > (pointees.only() ? 1 : 0))
      add_one(Companion::variable);
    if (pointees.may_be_member) {
      add_one(Companion::member_begin);
      add_one(Companion::member);
    }
  };
  for (llvm::Argument& parameter : function.args())
    add(parameter, parameter.getType());
  add(function, function.getReturnType());
  type = llvm::StructType::get(function.getContext(), types);
}

Emitter::Emitter(Plan& plan, std::size_t index)
    : plan(plan), subject(plan.subject), function(*subject.functions[index]),
      record_(subject.map.functions[index]) {
  Builder builder(function.getContext());
  builder.SetInsertPointPastAllocas(&function);
  builder.SetCurrentDebugLocation({});
  start_ = builder.Insert(new llvm::FreezeInst(builder.getFalse()));
  builder.SetInsertPoint(start_);
  Type* number = builder.getInt64Ty();
  if (&function == &subject.kernel) {
    context_ = work_item_field(builder, offsetof(clforge_work_item, checker), builder.getPtrTy());
    const auto along = [&](std::size_t member, std::size_t axis) {
      return work_item_field(builder, member + axis * sizeof(clforge_u64), number);
    };
    item_ = along(offsetof(clforge_work_item, local_id), 2);
    for (const std::size_t axis : {1, 0})
      item_ = builder.CreateAdd(
          builder.CreateMul(item_, along(offsetof(clforge_work_item, local_size), axis)),
          along(offsetof(clforge_work_item, local_id), axis));
    first_place_ = builder.getInt64(record_.first_place);
  } else {
    frames_[&function] = function.getArg(function.arg_size() - 1);
    context_ = builder.CreateLoad(builder.getPtrTy(), field(builder, function, Frame::context));
    item_ = builder.CreateLoad(number, field(builder, function, Frame::item));
    first_place_ = builder.CreateLoad(number, field(builder, function, Frame::place));
  }
  who_ = builder.CreateAdd(builder.CreateShl(item_, checks::place_shift + subject.map.place_bits),
                           builder.CreateShl(first_place_, checks::place_shift));
}

Value* Emitter::work_item_field(Builder& builder, std::size_t offset, Type* type) const {
  Value* item = builder.CreateCall(work_item_function(subject.module));
  return builder.CreateLoad(type, builder.CreatePtrAdd(item, builder.getInt64(offset)));
}

Value* Emitter::place(Builder& builder, const Instruction& at) const {
  return builder.CreateAdd(first_place_, builder.getInt64(site(at).offset));
}

// The address spaces of its pointers are part of a function's name, which saves casts.
llvm::CallInst* Emitter::call(Builder& builder, const Instruction& at, const llvm::Twine& name,
                              llvm::ArrayRef<Value*> arguments, Type* result) const {
  const std::uint64_t offset = plan.sites.contains(&at) ? site(at).offset : 0;
  llvm::SmallVector<Value*, 8> values = {
      context_, builder.CreateAdd(who_, builder.getInt64(offset << checks::place_shift))};
  std::string symbol = std::string(checks::function_prefix) + name.str() + ".";
  for (Value* argument : arguments) {
    const bool is_pointer = argument->getType()->isPointerTy();
    values.push_back(is_pointer ? argument : builder.CreateZExt(argument, builder.getInt64Ty()));
    symbol += is_pointer ? std::to_string(argument->getType()->getPointerAddressSpace()) : "n";
  }
  const auto types =
      llvm::to_vector(llvm::map_range(values, [](Value* v) { return v->getType(); }));
  llvm::CallInst* call = builder.CreateCall(
      subject.module.getOrInsertFunction(
          symbol, llvm::FunctionType::get(result ? result : builder.getVoidTy(), types, false)),
      values);
  call->setDoesNotThrow();
  // A debugger shows the line of the instruction after a call.
  if (subject.options.is_for_debugger)
    builder.CreateLoad(builder.getPtrTy(), context_, true);
  return call;
}

// The earlier part of the block moves, so that many splits of a long one take linear time.
Value* Emitter::when(Builder& builder, Value* condition, llvm::function_ref<Value*(Builder&)> then,
                     Value* otherwise) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition))
    return known->isZero() ? otherwise : then(builder);
  llvm::BasicBlock* rest = builder.GetInsertBlock();
  llvm::BasicBlock* head = rest->splitBasicBlockBefore(builder.GetInsertPoint());
  auto* seldom = llvm::BasicBlock::Create(builder.getContext(), "", rest->getParent());
  head->getTerminator()->eraseFromParent();
  Builder inner(head);
  inner.SetCurrentDebugLocation(builder.getCurrentDebugLocation());
  inner.CreateCondBr(condition, seldom, rest,
                     llvm::MDBuilder(builder.getContext()).createUnlikelyBranchWeights());
  inner.SetInsertPoint(seldom);
  inner.SetInsertPoint(inner.CreateBr(rest));
  Value* result = then(inner);
  if (!otherwise)
    return nullptr;
  llvm::PHINode* either = llvm::PHINode::Create(otherwise->getType(), 2, "", rest->begin());
  either->addIncoming(otherwise, head);
  either->addIncoming(result, inner.GetInsertBlock());
  return either;
}

llvm::SmallVector<Value*> Emitter::in_memory(Builder& builder, llvm::ArrayRef<Value*> values) {
  if (!scratch_)
    scratch_ = new llvm::AllocaInst(llvm::ArrayType::get(builder.getInt8Ty(), 0), 0, nullptr,
                                    llvm::Align(16), "", function.getEntryBlock().begin());
  llvm::SmallVector<Value*> addresses;
  std::uint64_t size = 0;
  for (Value* value : values) {
    addresses.push_back(size == 0 ? scratch_
                                  : builder.CreatePtrAdd(scratch_, builder.getInt64(size)));
    builder.CreateAlignedStore(value, addresses.back(), llvm::Align(8));
    size += llvm::alignTo(subject.data.getTypeAllocSize(value->getType()), 8);
  }
  if (size > scratch_->getAllocatedType()->getArrayNumElements())
    scratch_->setAllocatedType(llvm::ArrayType::get(builder.getInt8Ty(), size));
  return addresses;
}

Value* Emitter::window(Builder& builder, Value* variable, std::size_t offset, Type* type) const {
  // Those of a known variable are loaded at the start, from where nothing keeps them out of loops.
  Builder at_start(start_);
  Value* windows = load_invariant(at_start, builder.getPtrTy(), context_,
                                  builder.getInt64(offsetof(checks::Context, windows)));
  Builder& here = llvm::isa<llvm::Constant>(variable) ? at_start : builder;
  return load_invariant(
      here, type, windows,
      here.CreateAdd(here.CreateMul(variable, here.getInt64(sizeof(checks::Window))),
                     here.getInt64(offset)));
}

Value* Emitter::private_address(Builder& builder, const checks::Variable& variable) {
  if (!row_) {
    Builder at_start(start_);
    row_ = at_start.CreatePtrAdd(
        load_invariant(at_start, builder.getPtrTy(), context_,
                       builder.getInt64(offsetof(checks::Context, private_memory))),
        at_start.CreateMul(item_, builder.getInt64(subject.map.row_stride)));
  }
  return builder.CreatePtrAdd(row_, builder.getInt64(variable.position));
}

Instruction* Emitter::after(Value& value) const {
  auto* instruction = llvm::dyn_cast<Instruction>(&value);
  if (!instruction || llvm::isa<llvm::AllocaInst>(instruction))
    return start_;
  return llvm::isa<llvm::PHINode>(instruction) ? &*instruction->getParent()->getFirstInsertionPt()
                                               : instruction->getNextNode();
}

Value* Emitter::field(Builder& builder, const llvm::Function& of, unsigned index) {
  llvm::StructType* type = plan.frames.find(&of)->second.type;
  Value*& frame = frames_[&of];
  if (!frame)
    frame = new llvm::AllocaInst(type, 0, "", function.getEntryBlock().begin());
  return builder.CreateStructGEP(type, frame, index);
}

Value* Emitter::received(Value& value, Companion companion) {
  auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  llvm::Function& of = call ? *callee_of(*call) : function;
  const Frame& frame = plan.frames.find(&of)->second;
  const unsigned index = frame.fields.lookup({call ? &of : &value, companion});
  Builder builder(after(value));
  return builder.CreateLoad(frame.type->getElementType(index), field(builder, of, index));
}

void Emitter::send(Instruction& at, llvm::function_ref<Value*(Value*, Companion)> companion_of) {
  llvm::Function* callee = callee_of(at);
  llvm::Function& of = callee ? *callee : function;
  if (&of == &subject.kernel)
    return;
  llvm::SmallVector<std::pair<unsigned, Value*>> values;
  for (const auto& [key, index] : plan.frames.find(&of)->second.fields)
    if (const auto* parameter = llvm::dyn_cast<llvm::Argument>(key.first); !parameter == !callee)
      values.emplace_back(
          index, companion_of(at.getOperand(parameter ? parameter->getArgNo() : 0), key.second));
  Builder builder(&at);
  if (callee) {
    const checks::Function& record = subject.map.functions[*site(at).callee];
    values.append({{Frame::context, context_},
                   {Frame::item, item_},
                   {Frame::place, subject.map.has_chains
                                      ? builder.CreateAdd(place(builder, at), builder.getInt64(1))
                                      : builder.getInt64(record.first_place)}});
  }
  for (const auto& [index, value] : values)
    builder.CreateStore(value, field(builder, of, index));
  if (callee)
    at.setOperand(callee->arg_size() - 1, frames_[callee]);
}

} // namespace clforge::device::jit
