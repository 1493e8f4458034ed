// Calls of the builtins that touch shared memory or make work-items meet.

#include "device/builtins/abi.h"
#include "device/jit/instrument/rewriter.hpp"
#include "device/jit/object.hpp"

namespace clforge::device::jit {
namespace {

using checks::Access;
using checks::AtomicAction;
using checks::MemoryOrder;
using checks::MemoryScope;
using llvm::CallInst;
using llvm::StringRef;
using llvm::Type;
using llvm::Value;

template <typename Enum>
Value* number(Builder& builder, Enum value) {
  return builder.getInt64(static_cast<std::uint64_t>(value));
}

// Those of OpenCL C 1.x are relaxed.
bool is_ordered_atomic(StringRef name) {
  return llvm::any_of(std::array{"load", "store", "exchange", "fetch", "flag"},
                      [&](const char* word) { return name.contains(word); });
}

AtomicAction action_of(StringRef name) {
  if (name.contains("cmpxchg") || name.contains("compare"))
    return AtomicAction::compare;
  if (name.contains("xchg") || name.contains("exchange"))
    return AtomicAction::exchange;
  if (name.contains("store") || name.contains("clear"))
    return AtomicAction::store;
  if (name.contains("init"))
    return AtomicAction::initialize;
  return name.contains("load") ? AtomicAction::load : AtomicAction::update;
}

// It takes a layer for a row or a slice, so all but the first layer may be.
Value* may_be_outside(Builder& builder, Value* image, Value* coordinates) {
  const unsigned lanes = lanes_of(coordinates->getType());
  Value* result = builder.getFalse();
  for (unsigned axis = 0; axis < std::clamp(lanes, 1U, 3U); ++axis) {
    Value* size = builder.CreateLoad(
        builder.getInt64Ty(),
        builder.CreatePtrAdd(
            image, builder.getInt64(offsetof(clforge_image, width) + axis * sizeof(clforge_u64))));
    Value* at = lanes != 0 ? builder.CreateExtractElement(coordinates, axis) : coordinates;
    result = builder.CreateOr(builder.CreateICmpUGE(builder.CreateSExt(at, size->getType()), size),
                              result);
  }
  return result;
}

} // namespace

bool synchronises(const llvm::Instruction& instruction) {
  const llvm::Function* callee = callee_of(instruction);
  const StringRef name = builtin_name(callee);
  return (family_of(callee) == "barrier" &&
          (name.contains("fence") || (name == "work_group_barrier" && callee->arg_size() == 2))) ||
         (family_of(callee) == "atomic" && is_ordered_atomic(name));
}

void Rewriter::check_builtin(CallInst& call) {
  const StringRef family = family_of(callee_of(call));
  const StringRef name = builtin_name(callee_of(call));
  if (family == "atomic") {
    check_atomic(call, name);
  } else if (family == "barrier") {
    check_barrier(call, name);
  } else if (family == "collective") {
    check_collective(call, name);
  } else if (name == "wait_group_events") {
    Builder builder(&call);
    require_set(call, call.getArgOperand(0), checks::Use::argument);
    const Side events = side_of(call, call.getArgOperand(1), builder.getInt64(sizeof(void*)),
                                llvm::Align(sizeof(void*)), Access::read);
    emitter_.call(builder, call, "wait",
                  {events.what, events.pointer,
                   builder.CreateSExt(call.getArgOperand(0), builder.getInt64Ty())});
    add_barrier(call, false);
    replaced_.emplace_back(&call, nullptr);
  } else if (family == "async-copy") {
    check_async_copy(call);
  } else if (name.starts_with("read_image") || name.starts_with("write_image")) {
    check_image(call, name.starts_with("write"));
  }
}

void Rewriter::check_atomic(CallInst& call, StringRef name) {
  const AtomicAction action = action_of(name);
  const bool is_ordered = is_ordered_atomic(name);
  unsigned next = call.arg_size();
  if (is_ordered)
    next = action == AtomicAction::compare                         ? 3
           : action == AtomicAction::load || name.contains("flag") ? 1
                                                                   : 2;
  std::uint64_t size = call.getType()->getScalarSizeInBits() == 64 ? 8 : 4;
  for (unsigned i = 1; i < next; ++i) {
    require_set(call, call.getArgOperand(i), checks::Use::argument);
    if (call.getArgOperand(i)->getType()->getScalarSizeInBits() == 64)
      size = 8;
  }

  Builder builder(&call);
  const auto argument = [&](unsigned index, Value* usual) {
    return index < call.arg_size() ? call.getArgOperand(index) : usual;
  };
  Value* order =
      argument(next, number(builder, is_ordered ? MemoryOrder::seq_cst : MemoryOrder::relaxed));
  Value* scope = argument(next + (action == AtomicAction::compare ? 2 : 1),
                          number(builder, MemoryScope::device));
  Value* pointer = call.getArgOperand(0);
  const Side side = side_of(call, pointer, builder.getInt64(size), llvm::Align(size),
                            action == AtomicAction::initialize ? Access::write
                            : action == AtomicAction::load     ? Access::atomic_read
                                                               : Access::atomic_write);
  const auto tell = [&](Builder& where, AtomicAction what) {
    return emitter_.call(where, call, "atomic",
                         {side.what, pointer, number(where, what), order, scope},
                         llvm::StructType::get(pointer->getType(), where.getPtrTy()));
  };
  // Without a history or a shadow, there is only its place to check.
  Value* is_needed = builder.getTrue();
  if (!subject_.checks.races && !subject_.checks.uninitialized)
    is_needed = needs_checker(builder, side, builder.getIntNTy(size * 8), llvm::Align(size),
                              action != AtomicAction::load);
  Value* source = nullptr;
  Value* safe = Emitter::when(
      builder, is_needed,
      [&](Builder& inner) { return inner.CreateExtractValue(source = tell(inner, action), 0); },
      pointer);
  redirected_.emplace_back(&call.getArgOperandUse(0), safe);
  if (subject_.checks.uninitialized && !call.getType()->isVoidTy()) {
    Value* shadow = builder.CreateAlignedLoad(
        builder.getIntNTy(size * 8), builder.CreateExtractValue(source, 1), llvm::Align(1));
    companions_.set_shadow(call, refitted(builder, shadow, call.getType()));
  }
  if (action != AtomicAction::compare || !subject_.checks.races)
    return;
  // One that fails has only read.
  note_access(pointer, Access::atomic_read, size);
  Builder later(call.getNextNode());
  later.SetCurrentDebugLocation(call.getDebugLoc());
  Value* has_stored =
      is_ordered ? later.CreateIsNotNull(&call) : later.CreateICmpEQ(&call, call.getArgOperand(1));
  Emitter::when(later, later.CreateAnd(has_stored, later.CreateICmpEQ(safe, pointer)),
                [&](Builder& inner) { return tell(inner, AtomicAction::store); });
}

Value* Rewriter::barrier_word(Builder& builder, CallInst& call) {
  Value* place = builder.CreateAdd(emitter_.place(builder, call), builder.getInt64(1));
  return builder.CreateTrunc(builder.CreateShl(place, checks::barrier_place_shift),
                             builder.getInt32Ty());
}

// One that fences nothing, where the checker can see who has come.
void Rewriter::add_barrier(CallInst& call, bool is_of_sub_group) {
  Builder builder(&call);
  Type* pointer = builder.getPtrTy(global_space);
  builder
      .CreateCall(
          subject_.module.getOrInsertFunction(is_of_sub_group ? sub_group_barrier_symbol
                                                              : work_group_barrier_symbol,
                                              builder.getVoidTy(), pointer, builder.getInt32Ty()),
          {emitter_.work_item_field(builder, offsetof(clforge_work_item, scheduler), pointer),
           barrier_word(builder, call)})
      ->setConvergent();
}

// OpenCL 3.0 defines `mem_fence` and its kin as fences of the work-group.
void Rewriter::check_barrier(CallInst& call, StringRef name) {
  for (Value* argument : call.args())
    require_set(call, argument, checks::Use::argument);
  Builder builder(&call);
  if (synchronises(call) && subject_.map.synchronises) {
    const bool is_explicit = name == "atomic_work_item_fence";
    Value* order = is_explicit
                       ? call.getArgOperand(1)
                       : number(builder, name == "read_mem_fence"    ? MemoryOrder::acquire
                                         : name == "write_mem_fence" ? MemoryOrder::release
                                                                     : MemoryOrder::acq_rel);
    emitter_.call(builder, call, "fence",
                  {order, call.arg_size() > 1 ? call.getArgOperand(call.arg_size() - 1)
                                              : number(builder, MemoryScope::work_group)});
  }
  if (!name.contains("barrier"))
    return;
  Value* flags = builder.CreateAnd(call.getArgOperand(0), (1U << checks::barrier_place_shift) - 1);
  redirected_.emplace_back(&call.getArgOperandUse(0),
                           builder.CreateOr(barrier_word(builder, call), flags));
}

void Rewriter::check_collective(CallInst& call, StringRef name) {
  const bool is_broadcast = name.contains("broadcast");
  Builder builder(&call);
  Value* source = builder.getInt64(0);
  for (Value* argument : llvm::drop_begin(call.args(), is_broadcast ? 1 : 0)) {
    require_set(call, argument, checks::Use::argument);
    if (is_broadcast)
      source = builder.CreateAdd(builder.CreateShl(source, 20),
                                 builder.CreateZExt(argument, builder.getInt64Ty()));
  }
  if (is_broadcast)
    emitter_.call(builder, call, "agree", {source});
  add_barrier(call, name.starts_with("sub_group"));

  // Only one work-item's value need be set, so its shadow is broadcast too.
  Value* shadow = llvm::Constant::getNullValue(shadow_type(call.getType()));
  if (is_broadcast && flow_.may_be_unset(call.getArgOperand(0))) {
    Value* given = builder.CreateBitCast(companions_.shadow(call.getArgOperand(0)), call.getType());
    llvm::Instruction* again = builder.Insert(call.clone());
    again->setOperand(0, given);
    shadow = builder.CreateBitCast(again, shadow->getType());
  }
  companions_.set_shadow(call, shadow);
}

// The arguments are those of `__clforge_async_copy_to_local`. The checker makes the copy.
void Rewriter::check_async_copy(CallInst& call) {
  Builder builder(&call);
  const std::uint64_t size = llvm::cast<llvm::ConstantInt>(call.getArgOperand(2))->getZExtValue();
  llvm::SmallVector<Value*> request;
  for (const auto& [index, access] : {std::pair(0, Access::copy_write), {1, Access::copy_read}})
    request.push_back(
        side_of(call, call.getArgOperand(index), builder.getInt64(size), llvm::Align(size), access)
            .variable);
  for (Value* argument : llvm::drop_begin(call.args(), 2))
    require_set(call, argument, checks::Use::argument);
  llvm::append_range(request, call.args());
  emitter_.site(call).value_size = size;
  Value* event = emitter_.call(builder, call, "async_copy",
                               {emitter_.in_memory(builder, request)[0]}, call.getType());
  companions_.set_shadow(call, builder.getInt64(0));
  replaced_.emplace_back(&call, event);
}

void Rewriter::check_image(CallInst& call, bool is_write) {
  Value* image = call.getArgOperand(0);
  const bool has_sampler = !is_write && call.arg_size() == 3;
  Value* coordinates = call.getArgOperand(has_sampler ? 2 : 1);
  note_access(image, is_write ? Access::write : Access::read, 0);
  Value* variable = companions_.of(image, Companion::variable);
  Builder builder(&call);
  if (flow_.may_be_unset(coordinates)) {
    Value* shadow = companions_.shadow(coordinates);
    // No image has a fourth coordinate.
    if (lanes_of(shadow->getType()) == 4)
      shadow = builder.CreateShuffleVector(shadow, {0, 1, 2, 2});
    variable = report_if_unset(call, shadow, checks::Use::address, variable,
                               builder.getInt64(checks::excused_variable));
  }

  Type* colour_type = llvm::FixedVectorType::get(builder.getInt32Ty(), 4);
  Value* all_set = llvm::Constant::getNullValue(colour_type);
  Value* sampler = has_sampler ? builder.CreatePtrToInt(call.getArgOperand(1), builder.getInt64Ty())
                               : builder.getInt64(0);
  Value* colour = is_write ? call.getArgOperand(2) : all_set;
  Value* colour_shadow = refitted(builder, companions_.shadow(colour), colour_type);
  if (is_write)
    emitter_.site(call).layouts = layouts_of(*colour, colour_type, subject_.data);
  if (colour->getType()->getScalarType()->isHalfTy())
    colour = builder.CreateFPExt(colour, colour_type->getWithNewType(builder.getFloatTy()));
  const auto tell = [&](Builder& inner) {
    Value* request = emitter_.in_memory(
        inner, {variable, inner.getInt64(is_write), inner.getInt64(has_sampler), sampler,
                inner.getInt64(coordinates->getType()->isFPOrFPVectorTy()), colour, colour_shadow,
                coordinates})[0];
    return inner.CreateAlignedLoad(colour_type,
                                   emitter_.call(inner, call, "image", {request}, inner.getPtrTy()),
                                   llvm::Align(1));
  };
  // An addressing mode keeps a read within the image.
  Value* is_needed = builder.getTrue();
  if (!is_write || !subject_.checks.races) {
    Value* open = emitter_.window(builder, variable,
                                  is_write ? offsetof(checks::Window, writable)
                                           : offsetof(checks::Window, readable),
                                  builder.getInt64Ty());
    is_needed = builder.CreateOr({builder.CreateIsNull(open), any_unset(builder, colour_shadow),
                                  has_sampler ? builder.CreateIsNull(builder.CreateAnd(
                                                    sampler, CLFORGE_SAMPLER_ADDRESS_BITS))
                                              : may_be_outside(builder, image, coordinates)});
  }
  Value* shadow = Emitter::when(builder, is_needed, tell, all_set);
  if (!is_write && subject_.checks.uninitialized)
    companions_.set_shadow(call, refitted(builder, shadow, call.getType()));
}

} // namespace clforge::device::jit
