// For NVPTX, Clang 22 crashes if `kernel` is put on anything but a function, as it is when the
// parentheses are missing from `kernel void f {}`. It has no hook between parsing an attribute and
// applying it, so the linker's --wrap puts this in front of the check that each goes through.

#include <clang/AST/ASTContext.h>
#include <clang/AST/Decl.h>
#include <clang/Sema/ParsedAttr.h>

namespace clforge::compiler {

// Sema::checkCommonAttributeFeatures, which gives true if the attribute is to be dropped.
bool clangs_check(clang::Sema*, const clang::Decl*, const clang::ParsedAttr&,
                  bool) asm("__real_" CLFORGE_WRAPPED);
bool check_attribute(clang::Sema*, const clang::Decl*, const clang::ParsedAttr&,
                     bool) asm("__wrap_" CLFORGE_WRAPPED);

bool check_attribute(clang::Sema* sema, const clang::Decl* subject,
                     const clang::ParsedAttr& attribute, bool skip_argument_count) {
  if (attribute.getKind() != clang::ParsedAttr::AT_DeviceKernel ||
      llvm::isa<clang::FunctionDecl>(subject))
    return clangs_check(sema, subject, attribute, skip_argument_count);
  clang::DiagnosticsEngine& diagnostics = subject->getASTContext().getDiagnostics();
  diagnostics.Report(attribute.getLoc(),
                     diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error,
                                                 "'kernel' attribute only applies to functions"));
  return true;
}

} // namespace clforge::compiler
