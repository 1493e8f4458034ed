// Loads, stores and copies.

#include "device/jit/instrument/rewriter.hpp"

namespace clforge::device::jit {
namespace {

using checks::Access;
using checks::Space;
using checks::Variable;
using llvm::GetElementPtrInst;
using llvm::Instruction;
using llvm::Type;
using llvm::Value;

std::optional<std::uint64_t> number_in(const Value* value) {
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(value);
  return known ? std::optional(known->getZExtValue()) : std::nullopt;
}

// entry_points.cpp has a function for each common size, and one for any.
std::string function_for(const Instruction& access, const Checks& checks) {
  const std::uint64_t size =
      access.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
  const bool is_common = size <= 16 && llvm::has_single_bit(size);
  const bool is_local = is_common && checks.races && checks.uninitialized &&
                        llvm::getLoadStoreAddressSpace(&access) == local_space &&
                        llvm::getLoadStoreAlignment(&access) == size;
  return std::string(llvm::isa<llvm::LoadInst>(access) ? "read_" : "write_") +
         (is_local ? "local_" : "") + std::to_string(is_common ? size : 0);
}

bool can_point_to(const Type* pointer, Space space) {
  switch (pointer->getPointerAddressSpace()) {
  case 0:
    return true;
  case local_space:
    return space == Space::local;
  default:
    return space == Space::global || space == Space::constant;
  }
}

// Whether a vector is the result of arithmetic, and not just a copy with some lanes unset.
bool is_computed(const Value* value, unsigned depth = 4) {
  const auto* instruction = llvm::dyn_cast<Instruction>(value);
  if (!instruction || depth == 0 || is_users(callee_of(*instruction)) ||
      llvm::isa<llvm::LoadInst, llvm::FreezeInst, llvm::InsertElementInst>(instruction))
    return false;
  if (llvm::isa<llvm::ShuffleVectorInst, llvm::PHINode, llvm::SelectInst, llvm::BitCastInst>(value))
    return llvm::any_of(instruction->operands(), [&](const Value* operand) {
      return !operand->getType()->isIntOrIntVectorTy(1) && is_computed(operand, depth - 1);
    });
  return true;
}

} // namespace

std::vector<checks::Layout> layouts_of(const Value& value, Type* type,
                                       const llvm::DataLayout& data) {
  if (type->isAggregateType())
    return {};
  const std::uint64_t lane = data.getTypeStoreSize(type->getScalarType());
  const std::uint64_t lanes = data.getTypeStoreSize(type) / lane;
  return {{is_computed(&value) ? checks::Parts{0, lane, 1, lanes} : checks::Parts{0, lane, lanes}}};
}

// The access starts and ends at multiples of the lowest bit of `boundaries`.
void Rewriter::note_access(Value* pointer, Access access, std::uint64_t boundaries) {
  const auto note = [&](Variable& variable) {
    variable.accesses |= checks::bit_of(access);
    variable.granule_shift =
        std::min<unsigned>(variable.granule_shift, llvm::countr_zero(boundaries));
  };
  for (const std::uint32_t id : flow_.pointees(pointer).variables)
    if (id != checks::any_variable)
      note(subject_.map.variables[id]);
    else
      for (Variable& variable : subject_.map.variables)
        if (variable.escapes && can_point_to(pointer->getType(), variable.space))
          note(variable);
}

Rewriter::Side Rewriter::side_of(Instruction& at, Value* pointer, Value* size,
                                 llvm::Align alignment, Access access) {
  const std::optional<std::uint64_t> known = number_in(size);
  note_access(pointer, access, alignment.value() | known.value_or(1));
  Builder builder(&at);
  Side side = {pointer, require_set(at, pointer, checks::Use::address,
                                    companions_.of(pointer, Companion::variable),
                                    builder.getInt64(checks::excused_variable))};
  side.what =
      builder.CreateOr(side.variable, checks::What::of(llvm::Log2(alignment), known.value_or(0)));
  if (subject_.checks.bounds) {
    check_vector(at, side, access);
    check_members(at, side, size, access);
  }
  return side;
}

void Rewriter::check_vector(Instruction& at, const Side& side, Access access) {
  const auto component = subject_.components.find(side.pointer);
  if (component == subject_.components.end())
    return;
  auto& address = *llvm::cast<GetElementPtrInst>(side.pointer);
  const llvm::Align alignment = component->second;
  const std::uint64_t size = subject_.data.getTypeAllocSize(address.getSourceElementType());
  Builder builder(&at);
  Value* start = builder.CreatePtrToInt(address.getPointerOperand(), builder.getInt64Ty());
  Emitter::when(builder, builder.CreateIsNotNull(builder.CreateAnd(start, alignment.value() - 1)),
                [&](Builder& inner) {
                  return emitter_.call(
                      inner, at, "vector",
                      {inner.CreateOr(side.variable, checks::What::of(llvm::Log2(alignment), size)),
                       start, inner.getInt64(static_cast<unsigned>(access))});
                });
}

// Each subscript of `a[i].b[j][k]` must be within its array. A pointer to an element may be used
// for all of a variable's array, as `&tile[0][0]` is, but not to leave a member of a struct.
void Rewriter::check_members(Instruction& at, const Side& side, Value* size, Access access) {
  const auto check = [&](Value* pointer, Value* bytes, Value* begin, Value* member) {
    Builder builder(&at);
    Value* address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
    Value* first = builder.CreateBitOrPointerCast(begin, builder.getInt64Ty());
    Value* is_doubtful = builder.CreateIsNotNull(member);
    if (const auto id = number_in(member); id && number_in(bytes)) {
      const std::uint64_t all = subject_.map.members[*id].size;
      if (all >= *number_in(bytes))
        is_doubtful = builder.CreateICmpUGT(builder.CreateSub(address, first),
                                            builder.getInt64(all - *number_in(bytes)));
    }
    Emitter::when(builder, is_doubtful, [&](Builder& inner) {
      Value* what = inner.CreateOr(
          side.variable, inner.CreateShl(inner.CreateZExt(bytes, inner.getInt64Ty()), 32));
      return emitter_.call(
          inner, at, "member",
          {what, address, first, member, inner.getInt64(static_cast<unsigned>(access))});
    });
  };

  Type* accessed = type_at(side.pointer);
  const bool fits_type =
      accessed && number_in(size) && *number_in(size) <= subject_.data.getTypeAllocSize(accessed);
  bool is_member_checked = false;
  for (auto* step = llvm::dyn_cast<GetElementPtrInst>(side.pointer);
       step && number_in(step->getOperand(1)) == 0 && step->getNumIndices() == 2;
       step = llvm::dyn_cast<GetElementPtrInst>(step->getPointerOperand())) {
    is_member_checked |= fits_type && selected_array(*step);
    auto* array = llvm::dyn_cast<llvm::ArrayType>(step->getSourceElementType());
    Value* base = step->getPointerOperand();
    if (!array || array->getNumElements() <= 1 ||
        number_in(step->getOperand(2)).value_or(~0ULL) < array->getNumElements() ||
        (subject_.variables.contains(base) && type_at(base) == array))
      continue;
    Type* number = Type::getInt64Ty(at.getContext());
    check(step,
          llvm::ConstantInt::get(number, subject_.data.getTypeAllocSize(array->getElementType())),
          base, llvm::ConstantInt::get(number, companions_.member_for(array, *base)));
  }
  if (!is_member_checked && flow_.pointees(side.pointer).may_be_member)
    check(side.pointer, size, companions_.of(side.pointer, Companion::member_begin),
          companions_.of(side.pointer, Companion::member));
}

// Null unless the pointer is surely to one private variable, and that has a shadow.
Value* Rewriter::private_shadow(Builder& builder, Value* pointer) {
  const auto id = flow_.pointees(pointer).only();
  if (!subject_.checks.uninitialized || !id ||
      subject_.map.variables[*id].storage != Variable::Storage::private_row)
    return nullptr;
  return builder.CreatePtrAdd(pointer, builder.getInt64(subject_.map.private_size));
}

// False where the access is in bounds and aligned, and no history or shadow has to hear of it.
Value* Rewriter::needs_checker(Builder& builder, const Side& side, Type* type,
                               llvm::Align alignment, bool is_write) {
  const Pointees pointees = flow_.pointees(side.pointer);
  const Variable* only = pointees.only() ? &subject_.map.variables[*pointees.only()] : nullptr;
  const bool is_followed =
      only && (only->space == Space::local
                   ? subject_.checks.races || subject_.checks.uninitialized
                   : only->space == Space::global && is_write && subject_.checks.races);
  if (!subject_.options.has_filters || type->isAggregateType() || is_followed)
    return builder.getTrue();

  Type* number = builder.getInt64Ty();
  Value* id = only ? builder.getInt64(*pointees.only()) : side.variable;
  Value* begin = nullptr;
  Value* size = nullptr;
  if (only && only->storage == Variable::Storage::private_row) {
    begin = emitter_.private_address(builder, *only);
    size = builder.getInt64(only->size);
  } else {
    size = emitter_.window(
        builder, id,
        is_write ? offsetof(checks::Window, writable) : offsetof(checks::Window, readable), number);
    begin = only && (only->storage == Variable::Storage::local_memory ||
                     only->storage == Variable::Storage::program)
                ? emitter_.plan.roots[*pointees.only()]
                : emitter_.window(builder, id, offsetof(checks::Window, begin),
                                  side.pointer->getType());
  }
  Value* offset = builder.CreateSub(builder.CreatePtrToInt(side.pointer, number),
                                    builder.CreatePtrToInt(begin, number));
  Value* end = builder.CreateBinaryIntrinsic(
      llvm::Intrinsic::usub_sat, size, builder.getInt64(subject_.data.getTypeStoreSize(type) - 1));
  Value* is_odd =
      builder.CreateOr(builder.CreateIsNotNull(builder.CreateAnd(offset, alignment.value() - 1)),
                       builder.CreateICmpNE(side.variable, id));
  return builder.CreateOr(builder.CreateICmpUGE(offset, end), is_odd);
}

void Rewriter::check_load(llvm::LoadInst& load) {
  Type* type = load.getType();
  Type* shadow_kind = shadow_type(type);
  Value* pointer = load.getPointerOperand();
  const std::uint64_t size = subject_.data.getTypeStoreSize(type);
  Builder builder(&load);
  const Side side = side_of(load, pointer, builder.getInt64(size), load.getAlign(), Access::read);
  Value* is_needed = needs_checker(builder, side, type, load.getAlign(), false);
  if (!llvm::isa<llvm::Constant>(is_needed))
    if (Value* bytes = private_shadow(builder, pointer)) {
      // Outside the variable, any readable bytes will do.
      bytes = builder.CreateSelect(is_needed, emitter_.private_address(builder, {}), bytes);
      is_needed = builder.CreateOr(
          is_needed,
          any_unset(builder, builder.CreateAlignedLoad(shadow_kind, bytes, llvm::Align(1))));
    }

  Value* shadow = nullptr;
  const auto ask = [&](Builder& inner) {
    Value* source =
        emitter_.call(inner, load, function_for(load, subject_.checks), {side.what, pointer},
                      llvm::StructType::get(pointer->getType(), inner.getPtrTy()));
    if (subject_.checks.uninitialized)
      shadow =
          inner.CreateAlignedLoad(shadow_kind, inner.CreateExtractValue(source, 1), llvm::Align(1));
    return inner.CreateExtractValue(source, 0);
  };
  Value* safe = Emitter::when(builder, is_needed, ask, pointer);
  if (auto* either = llvm::dyn_cast<llvm::PHINode>(safe); shadow && safe != pointer && either) {
    auto* both = llvm::PHINode::Create(shadow_kind, 2, "", either->getIterator());
    both->addIncoming(llvm::Constant::getNullValue(shadow_kind), either->getIncomingBlock(0));
    both->addIncoming(shadow, either->getIncomingBlock(1));
    shadow = both;
  }
  companions_.set_shadow(load, shadow ? shadow : llvm::Constant::getNullValue(shadow_kind));
  load.setAlignment(llvm::Align(1));
  redirected_.emplace_back(&load.getOperandUse(0), safe);
}

// The checker makes the store itself, since a race depends on the value.
void Rewriter::check_store(llvm::StoreInst& store) {
  Value* value = store.getValueOperand();
  Value* pointer = store.getPointerOperand();
  const std::uint64_t size = subject_.data.getTypeStoreSize(value->getType());
  Builder builder(&store);
  const Side side =
      side_of(store, pointer, builder.getInt64(size), store.getAlign(), Access::write);
  Value* shadow = companions_.shadow(value);
  const bool may_be_unset = flow_.may_be_unset(value);
  if (may_be_unset)
    emitter_.site(store).layouts = layouts_of(*value, value->getType(), subject_.data);

  Value* is_needed = needs_checker(builder, side, value->getType(), store.getAlign(), true);
  const bool has_filter = !llvm::isa<llvm::Constant>(is_needed);
  Value* own_shadow = has_filter ? private_shadow(builder, pointer) : nullptr;
  if (has_filter && !own_shadow && may_be_unset)
    is_needed = builder.CreateOr(is_needed, any_unset(builder, shadow));
  const auto tell = [&](Builder& inner) {
    auto copies = may_be_unset ? emitter_.in_memory(inner, {value, shadow})
                               : emitter_.in_memory(inner, value);
    copies.push_back(llvm::ConstantPointerNull::get(inner.getPtrTy()));
    return emitter_.call(inner, store, function_for(store, subject_.checks),
                         {side.what, pointer, copies[0], copies[1]});
  };
  if (has_filter) {
    Emitter::when(builder, is_needed, tell);
    // Between the test and the place where both ways meet.
    llvm::BasicBlock* rest = store.getParent();
    auto* test = llvm::cast<llvm::BranchInst>(rest->getPrevNode()->getTerminator());
    Builder direct(llvm::BasicBlock::Create(store.getContext(), "", rest->getParent(), rest));
    test->setSuccessor(1, direct.GetInsertBlock());
    direct.CreateAlignedStore(value, pointer, llvm::Align(1), store.isVolatile());
    if (own_shadow)
      direct.CreateAlignedStore(shadow, own_shadow, llvm::Align(1));
    direct.CreateBr(rest);
  } else {
    tell(builder);
  }
  replaced_.emplace_back(&store, nullptr);
}

void Rewriter::check_copy(llvm::MemIntrinsic& copy) {
  Value* size = copy.getLength();
  require_set(copy, size, checks::Use::address);
  const Side to =
      side_of(copy, copy.getRawDest(), size, copy.getDestAlign().valueOrOne(), Access::write);
  Builder builder(&copy);
  if (auto* move = llvm::dyn_cast<llvm::MemTransferInst>(&copy)) {
    const Side from = side_of(copy, move->getRawSource(), size, move->getSourceAlign().valueOrOne(),
                              Access::read);
    const auto destination = flow_.pointees(to.pointer).only();
    if (subject_.checks.uninitialized && number_in(size) &&
        (!destination || subject_.map.variables[*destination].space == Space::global)) {
      Type* type = type_at(to.pointer) ? type_at(to.pointer) : type_at(from.pointer);
      emitter_.site(copy).layouts = subject_.types.layouts(type, *number_in(size));
    }
    emitter_.call(builder, copy, "copy", {to.what, to.pointer, from.what, from.pointer, size});
  } else {
    emitter_.call(builder, copy, "fill", {to.what, to.pointer, copy.getArgOperand(1), size});
  }
  replaced_.emplace_back(&copy, nullptr);
}

} // namespace clforge::device::jit
