#include "compiler/back/ptx_images.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

#include <llvm/IR/Constants.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include <array>
#include <map>
#include <set>

namespace clforge::compiler {
namespace {

std::string name_of(const llvm::Argument& parameter) {
  return parameter.getParent()->getName().str() + "_param_" + std::to_string(parameter.getArgNo());
}

// By name, the PTX type of each parameter that is an image or a sampler.
std::map<std::string, std::string> image_parameters(const llvm::Module& module) {
  std::map<std::string, std::string> types;
  for (const llvm::Function& kernel : module) {
    if (!kernel.hasKernelCallingConv())
      continue;
    for (const llvm::Argument& parameter : kernel.args()) {
      const auto said = [&](const char* list) {
        return llvm::cast<llvm::MDString>(
                   kernel.getMetadata(list)->getOperand(parameter.getArgNo()))
            ->getString();
      };
      if (said("kernel_arg_base_type") == "sampler_t")
        types[name_of(parameter)] = ".samplerref";
      else if (said("kernel_arg_access_qual") != "none")
        types[name_of(parameter)] =
            said("kernel_arg_access_qual") == "read_only" ? ".texref" : ".surfref";
    }
  }
  return types;
}

std::string sampler_name(std::uint64_t bits) {
  return "__clforge_sampler_" + std::to_string(bits);
}

// The bits are those of Clang's CLK_ constants.
std::string sampler_declaration(std::uint64_t bits) {
  static constexpr std::array modes = {"wrap", "clamp_to_edge", "clamp_to_border", "wrap",
                                       "mirror"};
  std::string text = ".global .samplerref " + sampler_name(bits) + " = { ";
  for (const char* axis : {"0", "1", "2"})
    text.append("addr_mode_")
        .append(axis)
        .append(" = ")
        .append(modes.at((bits >> 1 & 7) % modes.size()))
        .append(", ");
  return text + "filter_mode = " + (bits & 0x20 ? "linear" : "nearest") +
         (bits & 1 ? "" : ", force_unnormalized_coords = 1") + " };";
}

void name_operands(llvm::CallInst& call, std::set<std::uint64_t>& samplers) {
  const auto& instruction = *llvm::cast<llvm::InlineAsm>(call.getCalledOperand());
  std::string text(instruction.getAsmString());
  const bool fetches = text.starts_with("tex.");
  if (!fetches && !text.starts_with("txq.") && !text.starts_with("suq.") &&
      !text.starts_with("sust."))
    return;
  const unsigned outputs = fetches ? 4 : call.getType()->isVoidTy() ? 0 : 1;
  for (unsigned i = 0; i < (fetches ? 2U : 1U); ++i) {
    const llvm::Value* handle = call.getArgOperand(i);
    if (const auto* cast = llvm::dyn_cast<llvm::PtrToIntOperator>(handle))
      handle = cast->getPointerOperand();
    const auto* parameter = llvm::dyn_cast<llvm::Argument>(handle);
    std::string name;
    if (const auto* bits = llvm::dyn_cast<llvm::ConstantInt>(handle))
      name = sampler_name(*samplers.insert(bits->getZExtValue()).first);
    else if (parameter && parameter->getParent()->hasKernelCallingConv())
      name = name_of(*parameter);
    else
      throw Error("PTX cannot choose between images or samplers at run time")
          .hint("read from each in a branch of its own, or ship the source");
    text = replace_all(text, "$" + std::to_string(outputs + i), name);
    call.setArgOperand(i, llvm::ConstantInt::get(call.getArgOperand(i)->getType(), 0));
  }
  call.setCalledOperand(llvm::InlineAsm::get(instruction.getFunctionType(), text,
                                             instruction.getConstraintString(),
                                             instruction.hasSideEffects()));
}

} // namespace

bool takes_images(const llvm::Module& module) {
  return !image_parameters(module).empty();
}

void expose_image_uses(llvm::Module& module) {
  if (llvm::Function* initializer = module.getFunction("__translate_sampler_initializer"))
    while (!initializer->use_empty()) {
      auto* call = llvm::cast<llvm::CallInst>(initializer->user_back());
      call->replaceAllUsesWith(llvm::ConstantExpr::getIntToPtr(
          llvm::cast<llvm::Constant>(call->getArgOperand(0)), call->getType()));
      call->eraseFromParent();
    }
  for (llvm::Function& function : module)
    if (!function.isDeclaration() && !function.hasKernelCallingConv()) {
      function.removeFnAttr(llvm::Attribute::NoInline);
      function.addFnAttr(llvm::Attribute::AlwaysInline);
    }
}

void name_image_operands(llvm::Module& module) {
  std::set<std::uint64_t> samplers;
  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction); call && call->isInlineAsm())
        name_operands(*call, samplers);
  for (const std::uint64_t bits : samplers)
    module.appendModuleInlineAsm(sampler_declaration(bits));
}

std::string declare_image_parameters(std::string ptx, const llvm::Module& module) {
  for (const auto& [name, type] : image_parameters(module)) {
    const std::size_t end = std::min(ptx.find(" " + name + ",\n"), ptx.find(" " + name + "\n"));
    const std::size_t start = ptx.rfind(".param", end);
    ptx.replace(start, end - start, ".param " + type);
  }
  return ptx;
}

} // namespace clforge::compiler
