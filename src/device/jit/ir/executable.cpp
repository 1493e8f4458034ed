#include "device/jit/ir/executable.hpp"

#include "base/text.hpp"
#include "device/builtins/library.hpp"
#include "device/jit/ir/reach.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

namespace clforge::device::jit {
namespace {

bool is_kernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel && !function.isDeclaration() &&
         !function.hasLocalLinkage() && function.hasMetadata("kernel_arg_addr_space");
}

std::string name_in_source(const llvm::GlobalValue& value) {
  llvm::StringRef name = value.getName();
  name.consume_front(body_prefix);
  return name == initializer_name ? "a program-scope constructor" : in_quotes(llvm::demangle(name));
}

class Faults {
public:
  void check(llvm::Function& root, const Executable& limits) {
    const Reach reach(root);
    for (const llvm::Function* function : reach.functions)
      if (checked_.insert(function).second)
        for (const llvm::Instruction& instruction : llvm::instructions(function))
          check(instruction);
    for (const llvm::GlobalVariable* variable : reach.variables)
      if (variable->isDeclaration() && checked_.insert(variable).second)
        add({}, "the variable " + name_in_source(*variable) + " is declared but never defined",
            "define it, or link the program that does");
    if (const llvm::Instruction* call = reach.recursive_call; call && checked_.insert(call).second)
      add(place_of(*call),
          name_in_source(*call->getFunction()) + " calls " + name_in_source(*callee_of(*call)) +
              " recursively, which OpenCL does not allow",
          "use a loop, with an array as its stack if it needs one");

    const auto limit = [&](const char* space, std::uint64_t bytes, std::uint64_t most,
                           const char* hint) {
      if (bytes <= most)
        return;
      const llvm::DISubprogram* source = root.getSubprogram();
      add(source ? Location{source->getFilename().str(), source->getLine()} : Location{},
          "kernel " + name_in_source(root) + " needs " + counted(bytes, "byte") + " of " + space +
              " memory, and the device has " + std::to_string(most),
          hint);
    };
    limit("local", reach.local_layout().size, limits.max_local_bytes,
          "make its `local` arrays smaller; CL_DEVICE_LOCAL_MEM_SIZE gives the limit");
    limit("private", reach.private_bytes(), max_private_bytes,
          "keep arrays this large in a buffer");
  }

  void add(Location location, std::string message, std::string hint) {
    findings.push_back({.kind = compiler::compile_error_kind,
                        .message = std::move(message),
                        .location = std::move(location),
                        .hint = std::move(hint)});
  }

  std::vector<Finding> findings;

private:
  static Location place_of(const llvm::Instruction& instruction) {
    const llvm::DILocation* at = instruction.getDebugLoc();
    return at ? Location{at->getFilename().str(), at->getLine(), at->getColumn()} : Location{};
  }

  void check(const llvm::Instruction& instruction) {
    const auto refuse = [&](const std::string& what) {
      add(place_of(instruction),
          name_in_source(*instruction.getFunction()) + " uses " + what +
              ", which is not part of OpenCL C",
          "put it under an `#if` for the device that it was written for");
    };
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        variable && !variable->isStaticAlloca())
      refuse("`alloca`");
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (!call)
      return;
    const llvm::Function* callee = callee_of(instruction);
    if (!callee)
      refuse(call->isInlineAsm() ? "inline assembly" : "a pointer to a function");
    else if (callee->isTargetIntrinsic())
      refuse("the NVIDIA instruction " + in_quotes(callee->getName()));
    else if (callee->isDeclaration() && !callee->isIntrinsic()) {
      if (!builtins::provides(callee->getName()) && undefined_.insert(callee).second)
        add(place_of(instruction),
            name_in_source(*instruction.getFunction()) + " calls " + name_in_source(*callee) +
                ", which is declared but never defined",
            "define it, or link the program that does");
    } else if (callee->getFunctionType() != call->getFunctionType())
      add(place_of(instruction),
          name_in_source(*instruction.getFunction()) + " calls " + name_in_source(*callee) +
              " with other types than it is defined with",
          "declare it in one header that both programs include");
  }

  llvm::SmallPtrSet<const llvm::Value*, 32> checked_;
  llvm::SmallPtrSet<const llvm::Function*, 4> undefined_;
};

bool holds_pointer(const llvm::Type* type) {
  return type->isPointerTy() || llvm::any_of(type->subtypes(), holds_pointer);
}

std::uint64_t number_in(const llvm::MDNode& node, unsigned index) {
  return llvm::mdconst::extract<llvm::ConstantInt>(node.getOperand(index))->getZExtValue();
}

// Clang spells out the vectors that typedefs stand for.
std::string with_short_vectors(const std::string& type) {
  const auto [element, rest] = llvm::StringRef(type).split(" __attribute__((ext_vector_type(");
  const auto [width, suffix] = rest.split(")))");
  return (element + width + suffix).str();
}

Parameter parameter_of(const llvm::Argument& argument) {
  const llvm::Function& kernel = *argument.getParent();
  const auto text = [&](const char* key) {
    return llvm::cast<llvm::MDString>(kernel.getMetadata(key)->getOperand(argument.getArgNo()))
        ->getString()
        .str();
  };
  const std::string qualifiers = text("kernel_arg_type_qual");
  Parameter parameter = {.name = text("kernel_arg_name"),
                         .type_name = with_short_vectors(text("kernel_arg_type")),
                         .base_type_name = with_short_vectors(text("kernel_arg_base_type")),
                         .is_const = contains(qualifiers, "const"),
                         .is_restrict = contains(qualifiers, "restrict"),
                         .is_volatile = contains(qualifiers, "volatile")};
  // This metadata has SPIR's numbers for address spaces, on every target.
  constexpr std::array kinds = {Parameter::Kind::value, Parameter::Kind::global,
                                Parameter::Kind::constant, Parameter::Kind::local};
  parameter.kind =
      kinds.at(number_in(*kernel.getMetadata("kernel_arg_addr_space"), argument.getArgNo()));
  if (const std::string access = text("kernel_arg_access_qual"); access != "none") {
    parameter.kind = Parameter::Kind::image;
    parameter.access = access == "read_only"    ? Parameter::Access::read_only
                       : access == "write_only" ? Parameter::Access::write_only
                                                : Parameter::Access::read_write;
  } else if (parameter.base_type_name == "sampler_t") {
    parameter.kind = Parameter::Kind::sampler;
  } else if (parameter.kind == Parameter::Kind::value) {
    parameter.size = kernel.getDataLayout().getTypeAllocSize(
        argument.hasByValAttr() ? argument.getParamByValType() : argument.getType());
  }
  return parameter;
}

std::string hinted_type(const llvm::MDNode& hint) {
  const llvm::Type* type = llvm::cast<llvm::ValueAsMetadata>(hint.getOperand(0))->getType();
  const unsigned bits = type->getScalarSizeInBits();
  std::string name = bits == 16 ? "half" : bits == 32 ? "float" : "double";
  if (type->isIntOrIntVectorTy())
    name = std::string(number_in(hint, 1) != 0 ? "" : "u") + (bits == 8    ? "char"
                                                              : bits == 16 ? "short"
                                                              : bits == 32 ? "int"
                                                                           : "long");
  return lanes_of(type) != 0 ? name + std::to_string(lanes_of(type)) : name;
}

std::string attributes_of(const llvm::Function& kernel) {
  std::vector<std::string> attributes;
  for (const std::string name : {"reqd_work_group_size", "work_group_size_hint"})
    if (const llvm::MDNode* sizes = kernel.getMetadata(name)) {
      const auto size = [&](unsigned axis) { return std::to_string(number_in(*sizes, axis)); };
      attributes.push_back(name + "(" + join({size(0), size(1), size(2)}, ",") + ")");
    }
  if (const llvm::MDNode* hint = kernel.getMetadata("vec_type_hint"))
    attributes.push_back("vec_type_hint(" + hinted_type(*hint) + ")");
  return join(attributes, " ");
}

} // namespace

Signature signature_of(llvm::Function& kernel) {
  const Reach reach(kernel);
  Signature signature = {.name = kernel.getName().str(),
                         .attributes = attributes_of(kernel),
                         .local_bytes = reach.local_layout().size,
                         .private_bytes = reach.private_bytes(),
                         .needs_uniform_groups =
                             kernel.getFnAttribute("uniform-work-group-size").getValueAsBool()};
  for (const llvm::Argument& argument : kernel.args())
    signature.parameters.push_back(parameter_of(argument));
  if (const llvm::MDNode* sizes = kernel.getMetadata("reqd_work_group_size"))
    signature.required_local_size = {number_in(*sizes, 0), number_in(*sizes, 1),
                                     number_in(*sizes, 2)};
  return signature;
}

void add_initializer(llvm::Module& module) {
  llvm::GlobalVariable* constructors = module.getNamedGlobal("llvm.global_ctors");
  if (!constructors && llvm::none_of(module.globals(), is_shared))
    return;
  if (llvm::any_of(module.globals(), [](const llvm::GlobalVariable& variable) {
        return is_shared(variable) && holds_pointer(variable.getValueType());
      }))
    for (llvm::GlobalVariable& variable : module.globals())
      if (!variable.isDeclaration() && !variable.hasAppendingLinkage() &&
          variable.getAddressSpace() != local_space)
        variable.addAttribute(linked_attribute);
  llvm::LLVMContext& context = module.getContext();
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(context), false);
  auto* block = llvm::BasicBlock::Create(
      context, "",
      llvm::Function::Create(type, llvm::Function::ExternalLinkage, initializer_name, module));
  // The loads do nothing but bring each variable within the function's reach.
  for (llvm::GlobalVariable& variable : module.globals())
    if (is_shared(variable) && !variable.isDeclaration())
      new llvm::LoadInst(llvm::Type::getInt8Ty(context), &variable, "", block);
  if (constructors)
    for (llvm::Value* entry : constructors->getInitializer()->operands())
      llvm::CallInst::Create(type, llvm::cast<llvm::Constant>(entry)->getOperand(1), "", block);
  llvm::ReturnInst::Create(context, block);
}

std::vector<Finding> faults_of(llvm::Module& module, const Executable& limits) {
  Faults faults;
  for (llvm::Function& function : module)
    if (is_kernel(function) || function.getName() == initializer_name)
      faults.check(function, limits);
  return std::move(faults.findings);
}

void describe(llvm::Module& module, Bitcode& bitcode) {
  for (llvm::Function& function : module)
    if (is_kernel(function))
      bitcode.signatures.push_back(signature_of(function));
  for (const llvm::GlobalVariable& variable : module.globals())
    if (is_shared(variable) && !variable.isConstant())
      bitcode.variable_bytes += module.getDataLayout().getTypeAllocSize(variable.getValueType());
  bitcode.has_initializer = module.getFunction(initializer_name) != nullptr;
}

} // namespace clforge::device::jit
