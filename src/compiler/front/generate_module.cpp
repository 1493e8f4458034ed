#include "compiler/front/session.hpp"
#include "compiler/front_end.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclGroup.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/IR/Module.h>

namespace clforge::compiler {
namespace {

// C99 emits no body for a bare `inline` function. Drivers inline it all the same, so it gets one.
class InlineKeeper : public clang::ASTConsumer {
public:
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group)
      if (auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
          function && !function->isInvalidDecl() && function->doesThisDeclarationHaveABody() &&
          function->getASTContext().GetGVALinkageForFunction(function) ==
              clang::GVA_AvailableExternally &&
          !function->hasAttr<clang::DeviceKernelAttr>()) {
        function->addAttr(clang::GNUInlineAttr::CreateImplicit(function->getASTContext()));
        kept.push_back(function);
      }
    return true;
  }

  std::vector<const clang::FunctionDecl*> kept;
};

// Follows the code generator and takes its module. Clang's own EmitLLVMOnlyAction would do that
// too, but links in every LLVM pass and replaces the context's diagnostic handler.
class ModuleTaker : public clang::ASTConsumer {
public:
  ModuleTaker(const InlineKeeper& inlines, clang::CodeGenerator& generator,
              std::unique_ptr<llvm::Module>& module)
      : inlines_(inlines), generator_(generator), module_(module) {}

  void HandleTranslationUnit(clang::ASTContext&) override {
    module_ = generator_.ReleaseModule();
    if (!module_)
      return;
    for (const clang::FunctionDecl* kept : inlines_.kept)
      if (llvm::Function* function = module_->getFunction(generator_.GetMangledName(kept));
          function && !function->isDeclaration())
        function->setLinkage(llvm::Function::InternalLinkage);
  }

private:
  const InlineKeeper& inlines_;
  clang::CodeGenerator& generator_;
  std::unique_ptr<llvm::Module>& module_;
};

std::vector<std::string> arguments_for(const ModuleOptions& options, const BuildOptions& build) {
  std::vector<std::string> words = {"-triple", options.triple, "-disable-O0-optnone",
                                    options.for_optimizer && build.optimize ? "-O2" : "-O0"};
  if (!options.cpu.empty())
    words.insert(words.end(), {"-target-cpu", options.cpu});
  if (options.debug_info || build.debug_info)
    words.insert(words.end(), {"-debug-info-kind=limited", "-dwarf-version=4"});
  if (options.kernel_argument_info)
    words.emplace_back("-cl-kernel-arg-info");
  words.insert(words.end(), options.clang_arguments.begin(), options.clang_arguments.end());
  return words;
}

} // namespace

std::unique_ptr<llvm::Module> generate_module(const Request& request, const ModuleOptions& options,
                                              llvm::LLVMContext& context, Report& report) {
  const BuildOptions build = BuildOptions::parse(request.options);
  context.setDiscardValueNames(!options.value_names);
  std::unique_ptr<llvm::Module> module;
  report = run_clang(request, build, arguments_for(options, build), [&](const Session& session) {
    auto generator = clang::CreateLLVMCodeGen(session.clang, request.name, context);
    auto inlines = std::make_unique<InlineKeeper>();
    auto taker = std::make_unique<ModuleTaker>(*inlines, *generator, module);
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::move(inlines));
    consumers.push_back(std::move(generator));
    consumers.push_back(std::move(taker));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  });
  if (!report.ok())
    module.reset();
  return module;
}

} // namespace clforge::compiler
