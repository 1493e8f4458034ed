#include "device/jit/ir/code_generator.hpp"

#include "base/text.hpp"
#include "device/jit/ir/context.hpp"
#include "device/jit/object.hpp"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

namespace clforge::device::jit {
namespace {

struct Host {
  Host() {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    std::vector<std::string> names;
    for (const auto& feature : llvm::sys::getHostCPUFeatures())
      names.push_back((feature.second ? "+" : "-") + feature.first().str());
    std::sort(names.begin(), names.end());
    features = join(names, ",");
    has_fma = !triple.isX86() || llvm::is_contained(names, "+fma");
    description = triple.str() + " " + cpu + " " + features;
  }

  // Making one takes as long as compiling a small kernel, so each goes back for the next job.
  std::shared_ptr<llvm::TargetMachine> borrow_machine(bool optimising) {
    auto& spare = spare_machines[optimising ? 1 : 0];
    llvm::TargetMachine* machine = spare.exchange(nullptr);
    return {machine ? machine : new_machine(optimising),
            [&spare](llvm::TargetMachine* used) { delete spare.exchange(used); }};
  }

  llvm::TargetMachine* new_machine(bool optimising) const {
    std::string failure;
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, failure);
    if (!target)
      throw Error("the built-in device cannot make code for " + triple.str()).because(failure);
    llvm::TargetOptions options;
    options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
    return target->createTargetMachine(
        triple, cpu, features, options, llvm::Reloc::PIC_, llvm::CodeModel::Small,
        optimising ? llvm::CodeGenOptLevel::Default : llvm::CodeGenOptLevel::None);
  }

  llvm::Triple triple{llvm::sys::getProcessTriple()};
  std::string cpu = llvm::sys::getHostCPUName().str();
  std::string features;
  std::string description;
  bool has_fma = false;
  std::array<std::atomic<llvm::TargetMachine*>, 2> spare_machines = {};
};

// Never destroyed: a queue may still be compiling when the process exits.
Host& host() {
  static Host* const instance = new Host;
  return *instance;
}

// The code generator's passes, but for those that take much of its time on checked code and gain
// nothing between the checker's calls.
class PassesForChecked : public llvm::legacy::PassManager {
  void add(llvm::Pass* pass) override {
    const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass->getPassID());
    if (info && llvm::is_contained({"loop-reduce", "canon-freeze", "machine-scheduler",
                                    "post-RA-sched", "machine-combiner", "x86-cmov-conversion"},
                                   info->getPassArgument()))
      delete pass;
    else
      PassManager::add(pass);
  }
};

} // namespace

std::shared_ptr<llvm::TargetMachine> borrow_machine(bool optimising) {
  return host().borrow_machine(optimising);
}

bool host_has_fma() {
  return host().has_fma;
}

const std::string& host_description() {
  return host().description;
}

std::string emit(llvm::Module& module, llvm::TargetMachine& machine, bool is_checked) {
  for (llvm::Function& function : module)
    if (!function.isDeclaration())
      function.addFnAttr("warn-stack-size", "0"); // So that each frame's size is reported.
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  const auto passes = is_checked ? std::make_unique<PassesForChecked>()
                                 : std::make_unique<llvm::legacy::PassManager>();
  if (machine.addPassesToEmitFile(*passes, stream, nullptr, llvm::CodeGenFileType::ObjectFile))
    throw Error("the built-in device cannot make code for " + host().triple.str());
  passes->run(module);
  return bytes.str().str();
}

void warm_code_generator() {
  Context context;
  const auto machine = borrow_machine(false);
  llvm::Module module("empty", context);
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  auto* function =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                             llvm::Function::ExternalLinkage, entry_symbol, module);
  llvm::ReturnInst::Create(context, llvm::BasicBlock::Create(context, "", function));
  emit(module, *machine, false);
}

} // namespace clforge::device::jit
