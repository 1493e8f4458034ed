#include "device/jit/ir/source_names.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "device/jit/sources/origin.hpp"
#include "device/report/sources.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>

namespace clforge::device::jit {
namespace {

// Pairs of a DIFile and its text.
constexpr const char* sources_key = "clforge.sources";

llvm::SetVector<llvm::DIFile*> files_of(const llvm::Module& module) {
  llvm::DebugInfoFinder finder;
  finder.processModule(module);
  llvm::SetVector<llvm::DIFile*> files;
  const auto add = [&](auto nodes) {
    for (const auto* node : nodes)
      files.insert(node->getFile());
  };
  add(finder.subprograms());
  add(finder.scopes());
  add(finder.types());
  for (const llvm::DIGlobalVariableExpression* variable : finder.global_variables())
    files.insert(variable->getVariable()->getFile());
  files.remove(nullptr);
  return files;
}

std::string first_kernel(const llvm::Module& module) {
  for (const llvm::Function& function : module)
    if (function.getCallingConv() == llvm::CallingConv::PTX_Kernel)
      return function.getName().take_front(100).str();
  return "program";
}

std::string text_on_disk(const std::string& name) {
  try {
    return is_file(name) ? read_text_file(name) : "";
  } catch (const Error&) {
    return "";
  }
}

} // namespace

void embed_sources(llvm::Module& module, const compiler::Request& request) {
  auto texts = texts_by_file(request.text.value_or(""), request.name);
  for (const auto& [name, text] : request.headers)
    texts["/<headers>/" + name] = text;
  llvm::NamedMDNode* sources = module.getOrInsertNamedMetadata(sources_key);
  llvm::LLVMContext& context = module.getContext();
  for (llvm::DIFile* file : files_of(module)) {
    const std::string name = file->getFilename().str();
    const auto known = texts.find(name);
    if (const std::string text = known == texts.end() ? text_on_disk(name) : known->second;
        !text.empty())
      sources->addOperand(llvm::MDTuple::get(context, {file, llvm::MDString::get(context, text)}));
  }
}

bool has_sources(const llvm::Module& module) {
  return module.getNamedMetadata(sources_key) != nullptr;
}

void name_sources(llvm::Module& module) {
  const std::string stem = first_kernel(module);
  for (const llvm::MDNode* source : module.getNamedMetadata(sources_key)->operands()) {
    auto* file = llvm::cast<llvm::DIFile>(source->getOperand(0));
    const std::string text = llvm::cast<llvm::MDString>(source->getOperand(1))->getString().str();
    const std::string home = home_of(file->getFilename().str(), text, stem);
    report::remember_source(home, text);
    file->replaceOperandWith(1, nullptr); // The directory.
    file->replaceOperandWith(0, llvm::MDString::get(module.getContext(), home));
  }
}

} // namespace clforge::device::jit
