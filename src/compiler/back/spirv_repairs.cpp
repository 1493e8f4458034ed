#include "compiler/back/spirv.hpp"

#include <clforge/error.hpp>

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace clforge::compiler {
namespace {

constexpr std::uint32_t widest_type = 128; // Bytes, of long16.

// The back end extends and saturates by the sign of the result, where that of the source counts,
// and emits a conversion between types of one width, which is not valid.
// `name` is demangled: "convert_char4_sat(unsigned int vector[4])".
llvm::Value* plain_conversion(llvm::CallInst& call, llvm::StringRef name) {
  llvm::Value* value = call.getArgOperand(0);
  llvm::Type* from = value->getType();
  llvm::Type* to = call.getType();
  if (from->isFPOrFPVectorTy() || to->isFPOrFPVectorTy())
    return from == to ? value : nullptr;

  llvm::IRBuilder<> builder(&call);
  const bool from_signed = !name.contains("(unsigned");
  const bool to_signed = !name.starts_with("convert_u");
  if (name.contains("_sat")) {
    const unsigned from_bits = from->getScalarSizeInBits();
    const unsigned to_bits = to->getScalarSizeInBits();
    const auto clamp = [&](llvm::CmpInst::Predicate beyond, const llvm::APInt& bound) {
      llvm::Constant* limit = llvm::ConstantInt::get(from, bound);
      value = builder.CreateSelect(builder.CreateICmp(beyond, value, limit), limit, value);
    };
    if (const unsigned digits = to_bits - to_signed; digits < from_bits - from_signed)
      clamp(from_signed ? llvm::CmpInst::ICMP_SGT : llvm::CmpInst::ICMP_UGT,
            llvm::APInt::getLowBitsSet(from_bits, digits));
    if (from_signed && (!to_signed || to_bits < from_bits))
      clamp(llvm::CmpInst::ICMP_SLT, to_signed
                                         ? llvm::APInt::getSignedMinValue(to_bits).sext(from_bits)
                                         : llvm::APInt(from_bits, 0));
  }
  return builder.CreateIntCast(value, to, from_signed);
}

// SPIR-V numbers channel types from 0, and OpenCL C from CLK_SNORM_INT8.
void offset_channel_type(llvm::CallInst& call) {
  constexpr std::uint32_t first_channel_type = 0x10D0;
  llvm::IRBuilder<> builder(call.getNextNode());
  llvm::Value* sum = builder.CreateAdd(&call, builder.getInt32(first_channel_type));
  call.replaceUsesWithIf(sum, [&](const llvm::Use& use) { return use.getUser() != sum; });
}

// The back end hands OpAny and OpAll integers, where they take booleans.
llvm::Value* plain_any_or_all(llvm::CallInst& call, bool is_any) {
  llvm::IRBuilder<> builder(&call);
  llvm::Value* value = call.getArgOperand(0);
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(value->getType())) {
    llvm::Value* lanes = value;
    value = builder.CreateExtractElement(lanes, builder.getInt32(0));
    for (unsigned i = 1; i < vector->getNumElements(); ++i)
      value = builder.CreateBinOp(is_any ? llvm::Instruction::Or : llvm::Instruction::And, value,
                                  builder.CreateExtractElement(lanes, builder.getInt32(i)));
  }
  return builder.CreateZExt(builder.CreateIsNeg(value), call.getType());
}

// The back end leaves these as imported functions, which not every driver resolves.
llvm::Value* plain_atomic(llvm::CallInst& call, llvm::StringRef name) {
  using Rmw = llvm::AtomicRMWInst;
  const llvm::StringRef operation = name.split('(').first.split('_').second;
  const bool is_unsigned = name.contains("unsigned");
  const Rmw::BinOp kind = llvm::StringSwitch<Rmw::BinOp>(operation)
                              .Case("inc", Rmw::Add)
                              .Case("dec", Rmw::Sub)
                              .Case("xchg", Rmw::Xchg)
                              .Case("min", is_unsigned ? Rmw::UMin : Rmw::Min)
                              .Case("max", is_unsigned ? Rmw::UMax : Rmw::Max)
                              .Default(Rmw::BAD_BINOP);
  if (kind == Rmw::BAD_BINOP)
    return nullptr;
  llvm::Value* operand =
      call.arg_size() == 2 ? call.getArgOperand(1) : llvm::ConstantInt::get(call.getType(), 1);
  return llvm::IRBuilder<>(&call).CreateAtomicRMW(
      kind, call.getArgOperand(0), operand, {}, llvm::AtomicOrdering::Monotonic,
      call.getContext().getOrInsertSyncScopeID("device"));
}

// SPIR-V has no ldexp of a vector and a scalar.
void widen_exponent(llvm::CallInst& call) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(call.getType());
  if (!vector || call.getArgOperand(1)->getType()->isVectorTy())
    return;
  llvm::IRBuilder<> builder(&call);
  llvm::Value* exponents =
      builder.CreateVectorSplat(vector->getNumElements(), call.getArgOperand(1));
  const std::string name = call.getCalledFunction()->getName().drop_back().str() + "Dv" +
                           std::to_string(vector->getNumElements()) + "_i";
  call.setCalledFunction(call.getModule()->getOrInsertFunction(name, call.getType(), call.getType(),
                                                               exponents->getType()));
  call.setArgOperand(1, exponents);
}

// The back end would pass a whole `local` or `constant` array, not its first element.
void decay_array(llvm::CallInst& call) {
  for (llvm::Use& argument : call.args())
    if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(argument);
        variable && variable->getValueType()->isArrayTy()) {
      std::vector<llvm::Value*> zeros = {llvm::IRBuilder<>(&call).getInt32(0)};
      for (llvm::Type* type = variable->getValueType(); type->isArrayTy();
           type = type->getArrayElementType())
        zeros.push_back(zeros.front());
      argument.set(llvm::GetElementPtrInst::CreateInBounds(variable->getValueType(), variable,
                                                           zeros, "", call.getIterator()));
    }
}

// vloada_half3 and vstorea_half3 step by 4 elements, and come out as forms that step by 3.
void step_by_four(llvm::CallInst& call) {
  llvm::IRBuilder<> builder(&call);
  llvm::Use& offset = call.getArgOperandUse(call.arg_size() - 2);
  llvm::Use& pointer = call.getArgOperandUse(call.arg_size() - 1);
  pointer.set(builder.CreateGEP(builder.getHalfTy(), pointer, builder.CreateShl(offset, 2)));
  offset.set(llvm::Constant::getNullValue(offset->getType()));

  llvm::StringRef mangled = call.getCalledFunction()->getName().drop_front(2);
  unsigned length = 0;
  mangled.consumeInteger(10, length);
  const auto [verb, rest] = mangled.split("a_half3");
  call.setCalledFunction(call.getModule()->getOrInsertFunction(
      ("_Z" + llvm::Twine(length - 1) + verb + "_half3" + rest).str(), call.getFunctionType()));
}

// Gives what replaces the call, or null if it stays.
llvm::Value* rewrite_builtin(llvm::CallInst& call, llvm::StringRef name) {
  if (name.starts_with("convert_"))
    return plain_conversion(call, name);
  if (name.starts_with("any(") || name.starts_with("all("))
    return plain_any_or_all(call, name.starts_with("any"));
  if (name.starts_with("atomic_") || name.starts_with("atom_"))
    return plain_atomic(call, name);
  if (name.starts_with("get_image_channel_data_type("))
    offset_channel_type(call);
  else if (name.starts_with("ldexp("))
    widen_exponent(call);
  else if (name.starts_with("vload") || name.starts_with("vstore") || name.starts_with("async_"))
    decay_array(call);
  if (name.starts_with("vloada_half3") || name.starts_with("vstorea_half3"))
    step_by_four(call);
  return nullptr;
}

void rewrite_instruction(llvm::Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  if (auto* select = llvm::dyn_cast<llvm::SelectInst>(&instruction)) {
    // Before SPIR-V 1.4, a vector is selected by a vector.
    if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(select->getType());
        vector && !select->getCondition()->getType()->isVectorTy())
      select->setCondition(
          builder.CreateVectorSplat(vector->getNumElements(), select->getCondition()));
  } else if (llvm::isa<llvm::ZExtInst>(instruction) &&
             llvm::isa<llvm::SExtInst, llvm::TruncInst>(instruction.getOperand(0))) {
    // The two would be fused into an `and`, whose mask can get the type of another constant.
    instruction.setOperand(0, builder.CreateFreeze(instruction.getOperand(0)));
  } else if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
             variable && variable->getAlign() > widest_type) {
    throw Error("LLVM cannot align a private variable to more than 128 bytes in SPIR-V")
        .hint("lower its `aligned` attribute");
  }
}

} // namespace

void avoid_spirv_faults(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (!function.isDeclaration() || !function.getName().starts_with("_Z"))
      continue;
    const std::string name = llvm::demangle(function.getName());
    for (llvm::User* user : llvm::make_early_inc_range(function.users()))
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(user))
        if (llvm::Value* value = rewrite_builtin(*call, name)) {
          call->replaceAllUsesWith(value);
          call->eraseFromParent();
        }
  }
  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::instructions(function))
      rewrite_instruction(instruction);
}

bool has_half_values(const llvm::Module& module) {
  const auto is_half = [](const llvm::Value* value) {
    return value->getType()->getScalarType()->isHalfTy();
  };
  for (const llvm::Function& function : module)
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (is_half(&instruction) || llvm::any_of(instruction.operand_values(), is_half))
        return true;
  return false;
}

void repair_spirv(std::string& module, bool needs_half_arithmetic) {
  // An instruction starts with its number of words and its opcode.
  constexpr std::uint32_t op_capability = 2 << 16 | 17;
  constexpr std::uint32_t op_decorate = 4 << 16 | 71;
  constexpr std::uint32_t float16_buffer = 8;
  constexpr std::uint32_t float16 = 9;
  constexpr std::uint32_t alignment = 44;
  std::vector<std::uint32_t> words(module.size() / 4);
  std::memcpy(words.data(), module.data(), words.size() * 4);
  for (std::size_t at = 5; at + 3 < words.size(); at += std::max(1U, words[at] >> 16)) {
    // A pointer to half, which every device has, makes the back end ask for cl_khr_fp16.
    if (words[at] == op_capability && words[at + 1] == float16 && !needs_half_arithmetic)
      words[at + 1] = float16_buffer;
    // A variable's alignment passes through a signed byte, so 128 comes out as -128.
    if (words[at] == op_decorate && words[at + 2] == alignment && words[at + 3] == 0U - widest_type)
      words[at + 3] = widest_type;
  }
  std::memcpy(module.data(), words.data(), words.size() * 4);
}

} // namespace clforge::compiler
