// Runs the lints, on a program that it flattens for them.

#include "compiler/lints/program.hpp"

#include "base/text.hpp"
#include "compiler/front/diagnostics.hpp"
#include "compiler/front_end.hpp"
#include "compiler/lints/plain_bodies.hpp"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Lex/Preprocessor.h>

namespace clforge::compiler {

using llvm::dyn_cast;

llvm::StringRef name_of(const clang::NamedDecl* declaration) {
  return declaration->getIdentifier() ? declaration->getName() : "";
}

bool is_address_sized(clang::QualType type) {
  while (const auto* alias = type->getAs<clang::TypedefType>()) {
    const llvm::StringRef name = name_of(alias->getDecl());
    if (name == "size_t" || name == "ptrdiff_t" || name == "intptr_t" || name == "uintptr_t")
      return true;
    type = alias->desugar();
  }
  return false;
}

bool Program::Function::is_kernel() const {
  return declaration->hasAttr<clang::DeviceKernelAttr>();
}

std::string Program::Function::quoted_name() const {
  return in_quotes(declaration->getNameAsString());
}

Program::Program(const Session& session, clang::ASTContext& context)
    : session(session), context(context) {
  add_declarations(*context.getTranslationUnitDecl());
}

void Program::add_declarations(const clang::DeclContext& scope) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (declaration->isImplicit() ||
        context.getSourceManager().isInSystemHeader(declaration->getLocation()))
      continue;
    if (const auto* function = dyn_cast<clang::FunctionDecl>(declaration)) {
      add_function(*function);
    } else if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
      globals.push_back(variable);
    } else if (const auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(declaration)) {
      for (const clang::FunctionDecl* instance : pattern->specializations())
        add_function(*instance);
    } else if (const auto* family = dyn_cast<clang::ClassTemplateDecl>(declaration)) {
      if (family->isThisDeclarationADefinition())
        for (const clang::CXXRecordDecl* instance : family->specializations())
          add_declarations(*instance);
    } else if (const auto* inner = dyn_cast<clang::DeclContext>(declaration)) {
      add_declarations(*inner);
    }
  }
}

void Program::add_function(const clang::FunctionDecl& declaration) {
  if (!(declaration.doesThisDeclarationHaveABody() || declaration.hasSkippedBody()) ||
      declaration.isDependentContext() ||
      !indices_.try_emplace(declaration.getCanonicalDecl(), functions.size()).second)
    return;
  Function& function = functions.emplace_back(Function{&declaration});
  function.variables.assign(declaration.param_begin(), declaration.param_end());
  for (std::vector<const clang::Stmt*> pending = {declaration.getBody()}; !pending.empty();) {
    const clang::Stmt* statement = pending.back();
    pending.pop_back();
    if (!statement)
      continue;
    function.statements.push_back(statement);
    if (const auto* call = dyn_cast<clang::CallExpr>(statement); call && call->getDirectCallee())
      function.calls.push_back({call, call->getDirectCallee()});
    else if (const auto* group = dyn_cast<clang::DeclStmt>(statement))
      for (const clang::Decl* member : group->decls())
        if (const auto* variable = dyn_cast<clang::VarDecl>(member))
          function.variables.push_back(variable);
    const std::ptrdiff_t first = std::ssize(pending);
    for (const clang::Stmt* child : statement->children())
      pending.push_back(child);
    std::reverse(pending.begin() + first, pending.end());
  }
}

const Program::Function* Program::find(const clang::FunctionDecl* declaration) const {
  const auto found = indices_.find(declaration->getCanonicalDecl());
  return found == indices_.end() ? nullptr : &functions[found->second];
}

std::vector<const Program::Function*> Program::reachable_from(const Function& start) const {
  std::vector<const Function*> reached = {&start};
  llvm::DenseSet<const Function*> seen = {&start};
  for (std::size_t i = 0; i < reached.size(); ++i)
    for (const Call& call : reached[i]->calls)
      if (const Function* callee = find(call.callee); callee && seen.insert(callee).second)
        reached.push_back(callee);
  return reached;
}

bool Program::is_builtin(const clang::FunctionDecl* declaration) const {
  declaration = declaration->getCanonicalDecl();
  return declaration->isImplicit() ||
         context.getSourceManager().isInSystemHeader(declaration->getLocation());
}

std::uint64_t Program::size_of(clang::QualType type) const {
  return type->isIncompleteType() ? 0 : context.getTypeSizeInChars(type).getQuantity();
}

Finding* Program::warn(const LintRule& rule, clang::SourceLocation at, std::string message,
                       clang::SourceRange range) const {
  if (!session.options.warnings)
    return nullptr;
  return session.diagnostics.add({.kind = portability_kind,
                                  .severity = Severity::warning,
                                  .message = std::move(message),
                                  .rule = std::string(rule.name),
                                  .cause = std::string(rule.reason),
                                  .hint = std::string(rule.remedy)},
                                 context.getSourceManager(), at, range);
}

void Program::note(Finding* finding, clang::SourceLocation at, std::string message) const {
  if (finding)
    finding->related.push_back({location_of(context.getSourceManager(), at), std::move(message)});
}

namespace {

using Names = std::set<std::string, std::less<>>;

// Collects the extension and feature macros that the user's files ask about.
class FeatureTests : public clang::PPCallbacks {
public:
  FeatureTests(const clang::SourceManager& sources, Names& tested)
      : sources_(sources), tested_(tested) {}

  using Token = const clang::Token&;
  using Macro = const clang::MacroDefinition&;
  void Ifdef(clang::SourceLocation, Token name, Macro) override { see(name); }
  void Ifndef(clang::SourceLocation, Token name, Macro) override { see(name); }
  void Defined(Token name, Macro, clang::SourceRange) override { see(name); }
  void MacroExpands(Token name, Macro, clang::SourceRange, const clang::MacroArgs*) override {
    see(name);
  }

private:
  void see(Token token) {
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    if ((name.starts_with("cl_") || name.starts_with("__opencl_c_")) &&
        !sources_.isInSystemHeader(token.getLocation()))
      tested_.insert(name.str());
  }

  const clang::SourceManager& sources_;
  Names& tested_;
};

void note_local_uses(const Program& program) {
  const auto is_local = [](const clang::ValueDecl* variable) {
    return variable->getType().getAddressSpace() == clang::LangAS::opencl_local;
  };
  for (const Program::Function& function : program.functions)
    if (llvm::any_of(function.variables, is_local))
      for (const clang::Stmt* statement : function.statements)
        if (const auto* use = dyn_cast<clang::DeclRefExpr>(statement);
            use && is_local(use->getDecl()))
          program.session.diagnostics.note_local_use(use->getLocation());
}

void collect_symbols(const Program& program) {
  const auto add = [&](const clang::FunctionDecl* function, bool defined,
                       clang::SourceLocation at) {
    const bool by_name = !function->hasAttr<clang::OverloadableAttr>() && function->isExternC();
    program.session.report.symbols.push_back(
        {function->getQualifiedNameAsString(),
         by_name ? "" : function->getType().getCanonicalType().getAsString(), defined,
         location_of(program.context.getSourceManager(), at)});
  };
  // Names with two underscores are a driver's own builtins, which programs declare by hand.
  const auto is_missing = [&](const clang::FunctionDecl* callee) {
    return !callee->isDefined() && !program.is_builtin(callee) && !callee->isTrivial() &&
           !name_of(callee).starts_with("__") && !callee->hasAttr<clang::AsmLabelAttr>();
  };
  llvm::DenseSet<const clang::FunctionDecl*> missing;
  for (const Program::Function& function : program.functions) {
    if (program.context.GetGVALinkageForFunction(function.declaration) == clang::GVA_StrongExternal)
      add(function.declaration, true, function.declaration->getLocation());
    if (function.is_kernel())
      for (const Program::Function* reached : program.reachable_from(function))
        for (const Program::Call& call : reached->calls)
          if (is_missing(call.callee) && missing.insert(call.callee->getCanonicalDecl()).second)
            add(call.callee, false, call.site->getBeginLoc());
  }
}

struct FeatureFacts {
  Names tested;
  std::vector<ReportedFeature> reported;
};

class Linter : public clang::ASTConsumer {
public:
  Linter(const Session& session, FeatureFacts& facts, const KnownBody& is_known)
      : session_(session), facts_(facts) {
    session.preprocessor.addPPCallbacks(
        std::make_unique<FeatureTests>(session.preprocessor.getSourceManager(), facts.tested));
    auto bodies = std::make_unique<PlainBodies>(session, is_known);
    bodies_ = bodies.get();
    session.preprocessor.addPPCallbacks(std::move(bodies));
  }

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    return bodies_->should_skip(*function);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef) override {
    bodies_->end_function();
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    const Program program(session_, context);
    note_local_uses(program);
    if (context.getDiagnostics().hasErrorOccurred())
      return;
    collect_symbols(program);
    facts_.reported = lint_features(program);
    lint_syntax(program);
    lint_resources(program);
    lint_barriers(program);
    bodies_->report_new(program);
  }

private:
  Session session_;
  FeatureFacts& facts_;
  PlainBodies* bodies_; // The preprocessor owns it.
};

Report lint(const Request& request, FeatureFacts& facts, const KnownBody& is_known = {}) {
  const char* triple = request.profile.number("CL_DEVICE_ADDRESS_BITS") == 32 ? "spir" : "spir64";
  // Drivers do not give these warnings, so -Werror must not fail on one.
  return run_clang(
      request, BuildOptions::parse(request.options),
      {"-triple", triple, "-Wuninitialized", "-Wno-error=uninitialized", "-Wextra-semi",
       "-Wno-error=extra-semi", "-skip-function-bodies"},
      [&](const Session& session) { return std::make_unique<Linter>(session, facts, is_known); });
}

// That a program tests for a feature does not show that the test covers each use. Compiling it
// without the feature does: this gives the first error then, unless the program says #error.
std::optional<Location> first_use_without(Request request, const std::vector<std::string>& macros,
                                          std::vector<Dependency>& dependencies) {
  for (const char* query : {"CL_DEVICE_EXTENSIONS", "CL_DEVICE_OPENCL_C_FEATURES"}) {
    std::vector<std::string> names = request.profile.list(query);
    std::erase_if(names, [&](const std::string& name) { return llvm::is_contained(macros, name); });
    request.profile.info[query] = names;
  }
  std::erase(request.options, "-Werror");
  FeatureFacts ignored;
  const Report report = lint(request, ignored);
  llvm::append_range(dependencies, report.dependencies);
  std::optional<Location> first;
  for (const Finding& finding : report.findings) {
    const std::string_view line = trim(finding.location.source_line);
    if (line.starts_with('#') && trim(line.substr(1)).starts_with("error"))
      return {};
    if (!first && finding.severity == Severity::error && finding.location.line != 0)
      first = finding.location;
  }
  return first;
}

} // namespace

Report check(const Request& request, const KnownBody& is_known) {
  FeatureFacts facts;
  Report report = lint(request, facts, is_known);
  for (const ReportedFeature& feature : facts.reported) {
    const auto finding = llvm::find_if(
        report.findings, [&](const Finding& one) { return one.message == feature.message; });
    if (finding == report.findings.end() || llvm::none_of(feature.macros, [&](const auto& name) {
          return facts.tested.contains(name);
        }))
      continue;
    if (const auto use = first_use_without(request, feature.macros, report.dependencies)) {
      if (use->text() != finding->location.text())
        finding->related.clear();
      finding->location = *use;
    } else {
      report.findings.erase(finding);
    }
  }
  return report;
}

} // namespace clforge::compiler
