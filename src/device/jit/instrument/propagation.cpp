// How unset bytes pass through operations. What only moves bytes moves their shadow exactly. Any
// other result has, in each lane, the shadow of an operand that is unset there.

#include "device/jit/instrument/companions.hpp"

#include <llvm/IR/PatternMatch.h>

namespace clforge::device::jit {
namespace {

using llvm::Instruction;
using llvm::Type;
using llvm::Value;

bool is_zero(const Value* shadow) {
  const auto* known = llvm::dyn_cast<llvm::Constant>(shadow);
  return known && known->isNullValue();
}

// Never a mix of the two, because each byte must stay the name of a read.
Value* either(Builder& builder, Value* a, Value* b) {
  if (is_zero(a) || is_zero(b) || a == b)
    return is_zero(a) ? b : a;
  if (a->getType()->isVectorTy())
    return builder.CreateBinaryIntrinsic(llvm::Intrinsic::umax, a, b);
  return builder.CreateSelect(builder.CreateIsNotNull(a), a, b);
}

const llvm::APInt* constant_in(Value* value) {
  const llvm::APInt* known = nullptr;
  return llvm::PatternMatch::match(value, llvm::PatternMatch::m_APInt(known)) ? known : nullptr;
}

// The bytes of `x & mask` that `x` has a part in.
Value* masked(Builder& builder, Value* shadow, const llvm::APInt& mask) {
  llvm::APInt bytes(mask.getBitWidth(), 0);
  for (unsigned bit = 0; bit < mask.getBitWidth(); bit += 8)
    if (mask.extractBitsAsZExtValue(8, bit) != 0)
      bytes.setBits(bit, bit + 8);
  return builder.CreateAnd(shadow, llvm::ConstantInt::get(shadow->getType(), bytes));
}

// In each lane, `shadow` unless `value` is set and all its bits are those of `bits`.
Value* unless_all(Builder& builder, Value* shadow, Value* value, Value* own_shadow, bool bits) {
  if (is_zero(shadow))
    return shadow;
  Type* type = shadow->getType();
  value = value->getType()->isIntOrIntVectorTy() ? builder.CreateSExt(value, type)
                                                 : builder.CreateBitCast(value, type);
  Value* is_decided =
      builder.CreateIsNull(builder.CreateOr(bits ? builder.CreateNot(value) : value, own_shadow));
  return builder.CreateSelect(is_decided, llvm::Constant::getNullValue(type), shadow);
}

// One operand of `&`, `|` or `*` may decide the result alone, as a mask does.
Value* unless_decided(Builder& builder, Instruction& instruction, llvm::ArrayRef<Value*> shadows) {
  const auto of = [&](unsigned own) {
    return unless_all(builder, shadows[own], instruction.getOperand(1 - own), shadows[1 - own],
                      instruction.getOpcode() == Instruction::Or);
  };
  Value* first = of(0);
  return either(builder, first, of(1));
}

Value* bits_selected(Builder& builder, Instruction& call, llvm::ArrayRef<Value*> shadows) {
  Value* result = shadows[2];
  for (const unsigned own : {0, 1})
    result = either(builder, result,
                    unless_all(builder, shadows[own], call.getOperand(2), shadows[2], own == 0));
  return result;
}

// Null unless it is one of the operations that move or mask bytes.
Value* moved(Builder& builder, Instruction& instruction, llvm::ArrayRef<Value*> shadows) {
  Type* type = shadow_type(instruction.getType());
  const auto has_whole_bytes = [](Type* of) {
    return of->isPointerTy() || of->getScalarSizeInBits() == shadow_type(of)->getScalarSizeInBits();
  };
  const bool is_exact = !instruction.getType()->isAggregateType() &&
                        !instruction.getOperand(0)->getType()->isAggregateType() &&
                        has_whole_bytes(instruction.getType()) &&
                        has_whole_bytes(instruction.getOperand(0)->getType());
  const llvm::APInt* constant =
      is_exact && instruction.isBinaryOp() ? constant_in(instruction.getOperand(1)) : nullptr;
  const auto and_where = [&](Value* shadow, Value* index) {
    return is_zero(index) ? shadow : either(builder, shadow, refitted(builder, index, type));
  };
  switch (instruction.getOpcode()) {
  case Instruction::Select:
    return and_where(builder.CreateSelect(instruction.getOperand(0), shadows[1], shadows[2]),
                     type->isAggregateType() ? builder.getInt8(0) : shadows[0]);
  case Instruction::ExtractElement:
    return and_where(builder.CreateExtractElement(shadows[0], instruction.getOperand(1)),
                     shadows[1]);
  case Instruction::InsertElement:
    return and_where(builder.CreateInsertElement(shadows[0], shadows[1], instruction.getOperand(2)),
                     shadows[2]);
  case Instruction::ShuffleVector: {
    // A lane that is left open, such as the fourth of a `float3`, is as unset as the first.
    auto mask = llvm::to_vector(llvm::cast<llvm::ShuffleVectorInst>(instruction).getShuffleMask());
    for (int& lane : mask)
      if (lane < 0 || (llvm::isa<llvm::UndefValue>(instruction.getOperand(1)) &&
                       lane >= static_cast<int>(lanes_of(shadows[0]->getType()))))
        lane = 0;
    return builder.CreateShuffleVector(shadows[0], shadows[1], mask);
  }
  case Instruction::ExtractValue:
    return builder.CreateExtractValue(shadows[0],
                                      llvm::cast<llvm::ExtractValueInst>(instruction).getIndices());
  case Instruction::InsertValue:
    return builder.CreateInsertValue(shadows[0], shadows[1],
                                     llvm::cast<llvm::InsertValueInst>(instruction).getIndices());
  case Instruction::BitCast:
    return is_exact ? builder.CreateBitCast(shadows[0], type) : nullptr;
  case Instruction::Trunc:
  case Instruction::ZExt:
    return is_exact ? builder.CreateZExtOrTrunc(shadows[0], type) : nullptr;
  case Instruction::And:
    return constant ? masked(builder, shadows[0], *constant)
                    : unless_decided(builder, instruction, shadows);
  case Instruction::Mul:
    return unless_decided(builder, instruction, shadows);
  case Instruction::Call:
    return builtin_name(callee_of(instruction)) == "bitselect"
               ? bits_selected(builder, instruction, shadows)
               : nullptr;
  case Instruction::Or:
    return constant ? masked(builder, shadows[0], ~*constant)
                    : unless_decided(builder, instruction, shadows);
  case Instruction::Shl:
  case Instruction::LShr:
    if (!constant || constant->getZExtValue() % 8 != 0)
      return nullptr;
    return builder.CreateBinOp(static_cast<Instruction::BinaryOps>(instruction.getOpcode()),
                               shadows[0], instruction.getOperand(1));
  default:
    return nullptr;
  }
}

} // namespace

Value* any_unset(Builder& builder, Value* shadow) {
  if (is_zero(shadow))
    return builder.getFalse();
  return builder.CreateIsNotNull(lanes_of(shadow->getType()) != 0 ? builder.CreateOrReduce(shadow)
                                                                  : shadow);
}

Value* refitted(Builder& builder, Value* shadow, Type* type) {
  type = shadow_type(type);
  if (is_zero(shadow) || type->isAggregateType() || shadow->getType()->isAggregateType())
    return llvm::Constant::getNullValue(type);
  if (lanes_of(shadow->getType()) != lanes_of(type) && lanes_of(shadow->getType()) != 0)
    shadow = builder.CreateIntMaxReduce(shadow);
  const unsigned wanted = type->getScalarSizeInBits();
  unsigned bits = shadow->getType()->getScalarSizeInBits();
  for (; bits > wanted; bits /= 2) {
    Type* half = shadow->getType()->getWithNewBitWidth(bits / 2);
    shadow = either(builder, builder.CreateTrunc(shadow, half),
                    builder.CreateTrunc(builder.CreateLShr(shadow, bits / 2), half));
  }
  if (bits < wanted) {
    Type* wide = shadow->getType()->getWithNewBitWidth(wanted);
    shadow = builder.CreateMul(
        builder.CreateZExt(shadow, wide),
        llvm::ConstantInt::get(wide, llvm::APInt::getSplat(wanted, llvm::APInt(bits, 1))));
  }
  return shadow->getType() == type ? shadow : builder.CreateVectorSplat(lanes_of(type), shadow);
}

Value* propagate(Builder& builder, Instruction& instruction, llvm::ArrayRef<Value*> shadows) {
  if (Value* exact = moved(builder, instruction, shadows))
    return exact;
  Value* result = llvm::Constant::getNullValue(shadow_type(instruction.getType()));
  for (Value* shadow : shadows)
    result = either(builder, result, refitted(builder, shadow, instruction.getType()));
  return result;
}

} // namespace clforge::device::jit
