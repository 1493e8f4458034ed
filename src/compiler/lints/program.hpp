#pragma once

#include "compiler/front/session.hpp"
#include "compiler/lint_rules.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace clforge::compiler {

// The user's part of a syntax tree, flattened once so that each lint is a plain loop. Clang's
// RecursiveASTVisitor would cost every lint a walk of its own, and half a minute to compile.
class Program {
public:
  struct Call {
    const clang::CallExpr* site;
    const clang::FunctionDecl* callee;
  };
  struct Function {
    const clang::FunctionDecl* declaration;
    std::vector<const clang::Stmt*> statements;   // Each before its parts; none if it was skipped.
    std::vector<const clang::VarDecl*> variables; // Parameters first.
    std::vector<Call> calls;

    bool is_kernel() const;
    std::string quoted_name() const;
  };

  Program(const Session& session, clang::ASTContext& context);

  // Null if the program has no body for it.
  const Function* find(const clang::FunctionDecl* declaration) const;
  // `start` and all that it calls, directly or not.
  std::vector<const Function*> reachable_from(const Function& start) const;
  bool is_builtin(const clang::FunctionDecl* declaration) const;
  std::uint64_t size_of(clang::QualType type) const;

  // Null if the finding is silenced.
  Finding* warn(const LintRule& rule, clang::SourceLocation at, std::string message,
                clang::SourceRange range = {}) const;
  void note(Finding* finding, clang::SourceLocation at, std::string message) const;

  const Session& session;
  clang::ASTContext& context;
  std::vector<Function> functions;
  std::vector<const clang::VarDecl*> globals;

private:
  void add_declarations(const clang::DeclContext& scope);
  void add_function(const clang::FunctionDecl& declaration);

  llvm::DenseMap<const clang::FunctionDecl*, std::size_t> indices_;
};

// Empty for an operator or a constructor.
llvm::StringRef name_of(const clang::NamedDecl* declaration);
// size_t and the three other types whose width is that of the device's addresses.
bool is_address_sized(clang::QualType type);

// An optional feature that the lint reported, and the macros that tell whether a device has it.
struct ReportedFeature {
  std::string message;
  std::vector<std::string> macros;
};

// Also reports, as errors, features that the device lacks and Clang lets through.
std::vector<ReportedFeature> lint_features(const Program& program);
void lint_syntax(const Program& program);
void lint_resources(const Program& program);
void lint_barriers(const Program& program);
// Whether that lint takes note of a call to this builtin.
bool concerns_barriers(llvm::StringRef name);

} // namespace clforge::compiler
