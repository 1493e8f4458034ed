#include "device/jit/ir/lowering.hpp"

#include "device/builtins/library.hpp"
#include "device/jit/bitcode.hpp"
#include "device/jit/ir/reach.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Target/TargetMachine.h>

#include <cmath>

namespace clforge::device::jit {
namespace {

void remove_unreached(llvm::Function& root) {
  const Reach reach(root);
  llvm::Module& module = *root.getParent();
  std::vector<llvm::GlobalValue*> unreached;
  for (llvm::Function& function : module)
    if (!reach.functions.contains(&function)) {
      function.deleteBody();
      unreached.push_back(&function);
    }
  for (llvm::GlobalVariable& variable : module.globals())
    if (!reach.variables.contains(&variable)) {
      variable.setInitializer(nullptr);
      variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
      unreached.push_back(&variable);
    }
  // The reader verifies a module that has debug information.
  for (llvm::GlobalValue* value : unreached)
    llvm::cast<llvm::GlobalObject>(value)->setComdat(nullptr);
  // The reader must be done with the module before anything that it knows of is erased.
  llvm::cantFail(module.materializeAll());
  for (llvm::GlobalValue* value : unreached) {
    value->removeDeadConstantUsers();
    value->eraseFromParent();
  }
}

void guard_division(llvm::IRBuilder<>& builder, llvm::Instruction& division, bool is_signed) {
  llvm::Type* type = division.getType();
  if (const llvm::APInt* known = nullptr;
      llvm::PatternMatch::match(division.getOperand(1), llvm::PatternMatch::m_APInt(known)) &&
      !known->isZero() && !known->isAllOnes())
    return;
  // An unset operand could otherwise pass the test as one value and divide as another.
  llvm::Value* divisor = builder.CreateFreeze(division.getOperand(1));
  llvm::Value* traps = builder.CreateIsNull(divisor);
  if (is_signed) {
    division.setOperand(0, builder.CreateFreeze(division.getOperand(0)));
    const auto lowest = llvm::APInt::getSignedMinValue(type->getScalarSizeInBits());
    traps = builder.CreateOr(
        traps,
        builder.CreateAnd(
            builder.CreateICmpEQ(division.getOperand(0), llvm::ConstantInt::get(type, lowest)),
            builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type))));
  }
  division.setOperand(1, builder.CreateSelect(traps, llvm::ConstantInt::get(type, 1), divisor));
}

// With selects, because x86 takes a vector of `llvm.fptosi.sat` apart.
llvm::Value* saturated(llvm::IRBuilder<>& builder, llvm::CastInst& cast, bool is_signed) {
  llvm::Value* from = cast.getOperand(0);
  llvm::Type* type = cast.getType();
  const unsigned bits = type->getScalarSizeInBits();
  const double bound = std::ldexp(1.0, static_cast<int>(is_signed ? bits - 1 : bits));
  const auto real = [&](double value) { return llvm::ConstantFP::get(from->getType(), value); };
  const auto whole = [&](const llvm::APInt& value) { return llvm::ConstantInt::get(type, value); };
  llvm::Value* zero = llvm::Constant::getNullValue(type);

  llvm::Value* result = builder.CreateSelect(
      builder.CreateFCmpOGE(from, real(bound)),
      whole(is_signed ? llvm::APInt::getSignedMaxValue(bits) : llvm::APInt::getMaxValue(bits)),
      builder.CreateCast(cast.getOpcode(), from, type));
  if (!is_signed)
    return builder.CreateSelect(builder.CreateFCmpULE(from, real(0)), zero, result);
  result = builder.CreateSelect(builder.CreateFCmpOLE(from, real(-bound)),
                                whole(llvm::APInt::getSignedMinValue(bits)), result);
  return builder.CreateSelect(builder.CreateFCmpUNO(from, from), zero, result);
}

llvm::Value* multiply_add(llvm::IRBuilder<>& builder, llvm::Instruction& call, bool has_fma) {
  llvm::Value* a = call.getOperand(0);
  llvm::Value* b = call.getOperand(1);
  llvm::Value* c = call.getOperand(2);
  // A fused operation on halves is done in floats, and so rounds twice unless it is folded.
  if (has_fma && !call.getType()->getScalarType()->isHalfTy())
    return builder.CreateIntrinsic(llvm::Intrinsic::fma, {call.getType()}, {a, b, c});
  return builder.CreateFAdd(builder.CreateFMul(a, b), c);
}

} // namespace

bool has_barriers(const llvm::Module& module) {
  return llvm::any_of(std::array{work_group_barrier_symbol, sub_group_barrier_symbol},
                      [&](const char* name) {
                        const llvm::Function* barrier = module.getFunction(name);
                        return barrier && !barrier->use_empty();
                      });
}

void isolate(llvm::Function& kernel) {
  remove_unreached(kernel);
  llvm::Module& module = *kernel.getParent();
  const bool defines_variables = kernel.getName() == initializer_name;
  module.setModuleInlineAsm("");
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration())
      continue;
    object.setName("cl." + object.getName().str());
    object.setComdat(nullptr);
    object.setSection("");
    object.setVisibility(llvm::GlobalValue::DefaultVisibility);
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&object);
    const bool shared = variable && is_shared(*variable);
    object.setLinkage(shared || &object == &kernel ? llvm::GlobalValue::ExternalLinkage
                                                   : llvm::GlobalValue::InternalLinkage);
    if (shared && !defines_variables)
      variable->setInitializer(nullptr);
  }
}

void retarget(llvm::Function& kernel, const llvm::TargetMachine& host) {
  remove_unreached(kernel);
  llvm::Module& module = *kernel.getParent();
  module.setTargetTriple(host.getTargetTriple());
  module.setDataLayout(host.createDataLayout());
  // What the loader supplies may lie anywhere in memory.
  for (llvm::GlobalObject& object : module.global_objects())
    if (object.isDeclaration()) {
      object.setVisibility(llvm::GlobalValue::DefaultVisibility);
      object.setDSOLocal(false);
    }
  for (llvm::Function& function : module) {
    function.setCallingConv(llvm::CallingConv::C);
    // String attributes are the old target's features and its permissions for arithmetic.
    const llvm::AttributeSet attributes = function.getAttributes().getFnAttrs();
    for (const llvm::Attribute& attribute : attributes)
      if (attribute.isStringAttribute() && !attribute.hasAttribute(builtins::family_attribute))
        function.removeFnAttr(attribute.getKindAsString());
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        call->setCallingConv(llvm::CallingConv::C);
  }
}

void define_arithmetic(llvm::Function& kernel, bool has_fma) {
  llvm::IRBuilder<> builder(kernel.getContext());
  for (llvm::Function& function : *kernel.getParent()) {
    const auto drop_promises = [&](auto& owner, unsigned parameters) {
      owner.removeRetAttr(llvm::Attribute::NoFPClass);
      for (unsigned i = 0; i < parameters; ++i)
        owner.removeParamAttr(i, llvm::Attribute::NoFPClass);
    };
    drop_promises(function, function.arg_size());
    for (llvm::Instruction& instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
      if (llvm::isa<llvm::FPMathOperator>(instruction))
        instruction.copyFastMathFlags(llvm::FastMathFlags());
      if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction))
        instruction.setHasNoSignedWrap(false);
      // Clang makes poison of `1 / 0`, and LLVM would take a branch on it to be unreachable.
      for (llvm::Use& operand : instruction.operands())
        if (llvm::isa<llvm::PoisonValue>(operand) && operand->getType()->isIntegerTy())
          operand.set(llvm::Constant::getNullValue(operand->getType()));
      builder.SetInsertPoint(&instruction);
      llvm::Value* replacement = nullptr;
      const unsigned opcode = instruction.getOpcode();
      if (instruction.isIntDivRem()) {
        guard_division(builder, instruction,
                       opcode == llvm::Instruction::SDiv || opcode == llvm::Instruction::SRem);
      } else if (opcode == llvm::Instruction::FPToSI || opcode == llvm::Instruction::FPToUI) {
        replacement = saturated(builder, llvm::cast<llvm::CastInst>(instruction),
                                opcode == llvm::Instruction::FPToSI);
      } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        drop_promises(*call, call->arg_size());
        if (call->getIntrinsicID() == llvm::Intrinsic::fmuladd)
          replacement = multiply_add(builder, instruction, has_fma);
      }
      if (replacement) {
        instruction.replaceAllUsesWith(replacement);
        instruction.eraseFromParent();
      }
    }
  }
}

} // namespace clforge::device::jit
