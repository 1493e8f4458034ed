// Lints for forms that Clang accepts and other compilers do not, or not with the same meaning.

#include "base/text.hpp"
#include "compiler/front/diagnostics.hpp"
#include "compiler/lints/program.hpp"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>

namespace clforge::compiler {
namespace {

using llvm::dyn_cast;
using Function = Program::Function;

// Offers to put `text` before or after the token at `at`, unless a macro wrote that token.
void offer_insertion(const Program& program, Finding* finding, clang::SourceLocation at, bool after,
                     const char* text) {
  if (!finding || !at.isFileID())
    return;
  Location place = location_of(program.context.getSourceManager(), at, at);
  place.range_begin = place.range_end = after ? place.range_end : place.range_begin;
  finding->fixes.push_back({std::move(place), text});
}

void lint_subscripts(const Program& program, const Function& function) {
  for (const clang::Stmt* statement : function.statements)
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(statement);
        subscript && subscript->getBase()->getType()->isVectorType())
      program.warn(rules::vector_subscript, // At the macro that has the brackets, if one does.
                   subscript->getRBracketLoc().isMacroID() ? subscript->getRBracketLoc()
                                                           : subscript->getBeginLoc(),
                   "a vector is indexed with `[]`", subscript->getSourceRange());
}

void lint_inline(const Program& program, const Function& function) {
  const clang::FunctionDecl* declaration = function.declaration;
  if (declaration->isInlined() && declaration->isUsed() && !function.is_kernel() &&
      !declaration->hasAttr<clang::AlwaysInlineAttr>() &&
      program.context.GetGVALinkageForFunction(declaration) == clang::GVA_AvailableExternally)
    offer_insertion(program,
                    program.warn(rules::bare_inline, declaration->getLocation(),
                                 function.quoted_name() + " is `inline` without `static`",
                                 declaration->getLocation()),
                    declaration->getBeginLoc(), false, "static ");
}

// The literal that makes `value` a double, looking through arithmetic on constants.
const clang::FloatingLiteral* double_literal_in(const clang::Expr* value, int depth = 4) {
  value = value->IgnoreParens();
  if (!value->getType()->isDoubleType() || depth == 0)
    return nullptr;
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(value))
    return double_literal_in(unary->getSubExpr(), depth - 1);
  if (const auto* binary = dyn_cast<clang::BinaryOperator>(value)) {
    const auto* left = double_literal_in(binary->getLHS(), depth - 1);
    return left ? left : double_literal_in(binary->getRHS(), depth - 1);
  }
  return dyn_cast<clang::FloatingLiteral>(value);
}

// `float x = 0.5` and `x < 0.5` cost nothing and mean the same everywhere; `x * 0.5` does not.
const clang::FloatingLiteral* widening_literal(const Program& program,
                                               const clang::BinaryOperator& operation) {
  if (operation.getOpcode() == clang::BO_Assign || operation.isCommaOp() || operation.isLogicalOp())
    return nullptr;
  for (const bool on_left : {false, true}) {
    const auto* literal = double_literal_in(on_left ? operation.getLHS() : operation.getRHS());
    const clang::Expr* other =
        (on_left ? operation.getRHS() : operation.getLHS())->IgnoreParenImpCasts();
    if (!literal || other->getType()->isDoubleType() || other->isEvaluatable(program.context))
      continue;
    const double value = literal->getValueAsApproximateDouble();
    if (!operation.isComparisonOp() || static_cast<float>(value) != value)
      return literal;
  }
  return nullptr;
}

void lint_double_literals(const Program& program, const Function& function) {
  const auto is_double = [](clang::QualType type) {
    const clang::Type* element = type->getPointeeOrArrayElementType();
    const auto* vector = element->getAs<clang::VectorType>();
    return vector ? vector->getElementType()->isDoubleType() : element->isDoubleType();
  };
  if (is_double(function.declaration->getReturnType()) ||
      llvm::any_of(function.variables, [&](auto* one) { return is_double(one->getType()); }))
    return;
  for (const clang::Stmt* statement : function.statements)
    if (const auto* operation = dyn_cast<clang::BinaryOperator>(statement))
      if (const auto* literal = widening_literal(program, *operation))
        offer_insertion(program,
                        program.warn(rules::double_literal, literal->getLocation(),
                                     "this literal makes the operation one in `double`",
                                     literal->getSourceRange()),
                        literal->getLocation(), true, "f");
}

class RecursionFinder {
public:
  explicit RecursionFinder(const Program& program) : program_(program) {}

  void visit(const Function& function) {
    if (function.declaration->isConstexpr() || !on_path_.try_emplace(&function, true).second)
      return;
    path_.push_back(&function);
    for (const Program::Call& call : function.calls) {
      const Function* callee = program_.find(call.callee);
      if (callee && on_path_.lookup(callee) && reported_.insert(callee).second)
        report(call, callee);
      else if (callee)
        visit(*callee);
    }
    path_.pop_back();
    on_path_[&function] = false;
  }

private:
  void report(const Program::Call& call, const Function* callee) const {
    std::vector<std::string> others;
    for (auto step = llvm::find(path_, callee) + 1; step != path_.end() && others.size() < 8;
         ++step)
      others.push_back((*step)->quoted_name());
    program_.warn(rules::recursion, call.site->getBeginLoc(),
                  callee->quoted_name() + " calls itself" +
                      (others.empty() ? "" : " through " + join(others, ", ")),
                  call.site->getSourceRange());
  }

  const Program& program_;
  std::vector<const Function*> path_;
  llvm::DenseMap<const Function*, bool> on_path_;
  llvm::DenseSet<const Function*> reported_;
};

} // namespace

void lint_syntax(const Program& program) {
  RecursionFinder recursion(program);
  for (const Function& function : program.functions) {
    lint_inline(program, function);
    lint_subscripts(program, function);
    lint_double_literals(program, function);
    recursion.visit(function);
  }
}

} // namespace clforge::compiler
