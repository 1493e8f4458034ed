#include "compiler/back/emit.hpp"

#include "base/text.hpp"
#include "compiler/back/passes.hpp"
#include "compiler/back/ptx_images.hpp"
#include "compiler/back/spirv.hpp"
#include "compiler/front/hidden_pointer.hpp"
#include "compiler/front_end.hpp"

#include <llvm-c/Target.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace clforge::compiler {
namespace {

class Emitter {
public:
  Emitter(const Request& request, Report& report)
      : request_(request), report_(report), options_(BuildOptions::parse(request.options)) {
    // Without a handler LLVM prints an error and exits.
    context_.setDiagnosticHandlerCallBack(
        [](const llvm::DiagnosticInfo* diagnostic, void* errors) {
          llvm::raw_string_ostream stream(*static_cast<std::string*>(errors));
          llvm::DiagnosticPrinterRawOStream printer(stream);
          if (diagnostic->getSeverity() == llvm::DS_Error)
            diagnostic->print(printer);
        },
        &errors_);
  }

  std::string llvm_ir(bool as_text) {
    const auto module =
        generate({.triple = "spir" + bits(), .for_optimizer = true, .value_names = as_text});
    if (!module)
      return "";
    if (options_.optimize)
      run_passes(*module, nullptr, "default<O2>");
    std::string bytes;
    llvm::raw_string_ostream stream(bytes);
    if (as_text)
      module->print(stream, nullptr);
    else
      llvm::WriteBitcodeToFile(*module, stream);
    return bytes;
  }

  std::string spirv() {
    LLVMInitializeSPIRVTargetInfo();
    LLVMInitializeSPIRVTarget();
    LLVMInitializeSPIRVTargetMC();
    LLVMInitializeSPIRVAsmPrinter();
    // The driver optimises. LLVM's own passes make types and selects that SPIR-V does not have.
    const auto module = generate({.triple = "spirv" + (bits().empty() ? "32" : bits()) + "v1.0"});
    if (!module)
      return "";
    const auto machine = machine_for(*module, "", "");
    for (llvm::Function& function : *module)
      function.removeFnAttr(llvm::Attribute::NoInline); // Clang gives it to all at -O0.
    avoid_spirv_faults(*module);
    keep_only_kernels(*module);
    run_passes(*module, machine.get(), "globaldce");
    const bool needs_half_arithmetic = has_half_values(*module);
    std::string bytes = machine_code(*module, *machine, llvm::CodeGenFileType::ObjectFile);
    repair_spirv(bytes, needs_half_arithmetic);
    if (const std::string fault = spirv_fault(bytes); !fault.empty())
      throw Error("LLVM made SPIR-V of this program that is not valid")
          .because(fault)
          .hint("ship its source, or a driver's binary");
    return bytes;
  }

  std::string ptx(const fs::path& data) {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    // The driver compiles PTX for the GPU that it has, so the oldest that it takes serves all.
    const ModuleOptions target{
        .triple = "nvptx64-nvidia-nvcl", .cpu = "sm_50", .for_optimizer = true};
    const auto module = generate(target);
    if (!module)
      return "";
    return_in_memory(*module);
    // libclc's library for NVIDIA calls libdevice, which comes only with CUDA, and ignores the
    // global offset. Its generic one needs just the work-item functions.
    const auto library = [&](const fs::path& file) {
      Report ignored;
      return generate_module({.name = file, .profile = request_.profile}, target, context_,
                             ignored);
    };
    const fs::path images = data / "ptx/images.cl";
    const fs::path builtins = data / "ptx/builtins.cl";
    const bool has_images = takes_images(*module);
    if (has_images) {
      link(*module, library(images), images);
      expose_image_uses(*module);
    }
    auto own = library(builtins);
    link(*module, own ? llvm::CloneModule(*own) : nullptr, builtins); // For what replaces libclc's.
    llvm::SMDiagnostic failure;
    const fs::path libclc = data / "libclc/nvptx64--.bc";
    link(*module, llvm::getLazyIRFileModule(libclc.native(), failure, context_), libclc);
    link(*module, std::move(own), builtins); // For what libclc calls.

    keep_only_kernels(*module);
    for (llvm::Function& function : *module) {
      for (const char* attribute : {"target-cpu", "target-features"})
        function.removeFnAttr(attribute);
      // A kernel's body, which Clang would keep as a call from the kernel.
      if (function.getName().starts_with("__clang_ocl_kern_imp_"))
        function.removeFnAttr(llvm::Attribute::NoInline);
    }
    const auto machine = machine_for(*module, target.cpu, "+ptx60");
    if (has_images) {
      run_passes(*module, machine.get(), "always-inline,globaldce,function(sroa,instsimplify)");
      name_image_operands(*module);
    }
    run_passes(*module, machine.get(), options_.optimize ? "default<O2>" : "default<O0>,globaldce");
    refuse_unresolved(*module);
    return declare_image_parameters(
        machine_code(*module, *machine, llvm::CodeGenFileType::AssemblyFile), *module);
  }

private:
  std::string bits() const {
    return request_.profile.number("CL_DEVICE_ADDRESS_BITS") == 32 ? "" : "64";
  }

  std::unique_ptr<llvm::Module> generate(const ModuleOptions& options) {
    return generate_module(request_, options, context_, report_);
  }

  void link(llvm::Module& module, std::unique_ptr<llvm::Module> library, const fs::path& file) {
    if (library)
      library->setTargetTriple(module.getTargetTriple());
    if (!library ||
        llvm::Linker::linkModules(module, std::move(library), llvm::Linker::Flags::LinkOnlyNeeded))
      throw Error("cannot link the builtins of " + in_quotes(file.native())).because(errors_);
  }

  // The rest becomes internal, for the passes to drop where it is not used.
  static void keep_only_kernels(llvm::Module& module) {
    for (llvm::GlobalValue& value : module.global_values())
      if (const auto* function = llvm::dyn_cast<llvm::Function>(&value);
          !value.isDeclaration() && !value.hasAppendingLinkage() &&
          !(function && function->hasKernelCallingConv()))
        value.setLinkage(llvm::GlobalValue::InternalLinkage);
  }

  static void refuse_unresolved(const llvm::Module& module) {
    std::vector<std::string> missing;
    for (const llvm::GlobalValue& value : module.global_values())
      if (value.isDeclaration() && !value.use_empty() && !value.getName().starts_with("llvm."))
        missing.push_back(in_quotes(llvm::demangle(value.getName())));
    if (!missing.empty())
      throw Error("the PTX would refer to " + join(missing, ", ") + ", which nothing defines")
          .because(
              "NVIDIA's driver links no library to PTX, and clforge has no such builtin for it")
          .hint("ship the source, or use `--emit binary` on a machine with the driver");
  }

  static std::unique_ptr<llvm::TargetMachine>
  machine_for(const llvm::Module& module, const std::string& cpu, const char* features) {
    std::string failure;
    const llvm::Triple& triple = module.getTargetTriple();
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, failure);
    if (!target)
      throw Error(failure);
    return std::unique_ptr<llvm::TargetMachine>(
        target->createTargetMachine(triple, cpu, features, {}, std::nullopt));
  }

  std::string machine_code(llvm::Module& module, llvm::TargetMachine& machine,
                           llvm::CodeGenFileType type) {
    llvm::SmallString<0> bytes;
    llvm::raw_svector_ostream stream(bytes);
    llvm::legacy::PassManager passes;
    machine.addPassesToEmitFile(passes, stream, nullptr, type);
    passes.run(module);
    if (!errors_.empty())
      throw Error("LLVM cannot translate this program")
          .because(errors_)
          .hint("ship its source, or a driver's binary");
    return std::string(bytes);
  }

  const Request& request_;
  Report& report_;
  BuildOptions options_;
  std::string errors_;
  llvm::LLVMContext context_;
};

} // namespace

Outcome emit(const Job& job, const fs::path& data) {
  Outcome outcome;
  try {
    Emitter emitter(job.request, outcome.report);
    outcome.output = job.emit == "spirv" ? emitter.spirv()
                     : job.emit == "ptx" ? emitter.ptx(data)
                                         : emitter.llvm_ir(job.emit == "llvm");
  } catch (const Error& error) {
    outcome.report.findings.push_back(error_in(job.request.name, error));
  }
  return outcome;
}

} // namespace clforge::compiler
