#include "compiler/lints/plain_bodies.hpp"

#include "base/hash.hpp"
#include "compiler/front/diagnostics.hpp"

#include <clang/Lex/Preprocessor.h>

namespace clforge::compiler {
namespace {

using llvm::dyn_cast;
using Function = Program::Function;
using Functions = llvm::DenseSet<const Function*>;

bool is_private(const clang::Decl* declaration) {
  const auto* variable = dyn_cast<clang::VarDecl>(declaration);
  return variable && variable->hasLocalStorage() && !variable->hasAttrs() &&
         variable->getType().getAddressSpace() == clang::LangAS::opencl_private;
}

// `earlier` holds the plain functions that are defined before it.
bool is_plain(const Program& program, const Function& function, const Functions& earlier) {
  const auto may_name = [&](const clang::ValueDecl* named) {
    if (const auto* callee = dyn_cast<clang::FunctionDecl>(named))
      return callee->isDefined()
                 ? earlier.contains(program.find(callee))
                 : program.is_builtin(callee) && !concerns_barriers(name_of(callee));
    return is_private(named) || llvm::isa<clang::EnumConstantDecl>(named);
  };
  const clang::FunctionDecl& declaration = *function.declaration;
  return !function.is_kernel() && !(declaration.isInlined() && declaration.isExternallyVisible()) &&
         llvm::all_of(function.statements, [&](const clang::Stmt* statement) {
           if (const auto* use = dyn_cast<clang::DeclRefExpr>(statement))
             return may_name(use->getDecl());
           if (const auto* group = dyn_cast<clang::DeclStmt>(statement))
             return llvm::all_of(group->decls(), is_private);
           return !llvm::isa<clang::BlockExpr>(statement);
         });
}

} // namespace

// In C++ a body has effects beyond itself, such as the instances of templates.
PlainBodies::PlainBodies(const Session& session, KnownBody is_known)
    : session_(session), is_known_(std::move(is_known)),
      has_given_up_(!is_known_ || session.features.language.is_cxx) {}

bool PlainBodies::should_skip(const clang::Decl& function) {
  if (has_given_up_ || is_in_main_file_)
    return false;
  const std::uint64_t key =
      std::stoull(hash_of(history_ + std::to_string(bodies_++)).substr(0, 16), nullptr, 16);
  if (is_known_(key)) {
    session_.report.plain_bodies.push_back(key);
    return true;
  }
  keys_[open_ = &function] = key;
  return false;
}

void PlainBodies::end_function() {
  open_ = nullptr;
}

void PlainBodies::report_new(const Program& program) const {
  if (keys_.empty())
    return;
  const clang::SourceLocation finding = session_.diagnostics.earliest();
  Functions plain;
  for (const Function& function : program.functions) {
    const clang::FunctionDecl* declaration = function.declaration;
    if (finding.isValid() && !program.context.getSourceManager().isBeforeInTranslationUnit(
                                 declaration->getEndLoc(), finding))
      return;
    if (!is_plain(program, function, plain))
      continue;
    plain.insert(&function);
    // Clang's search for uninitialized arguments asks whether a callee's body is empty.
    if (const auto key = keys_.find(declaration);
        key != keys_.end() && !declaration->hasTrivialBody())
      session_.report.plain_bodies.push_back(key->second);
  }
}

void PlainBodies::InclusionDirective(clang::SourceLocation, const clang::Token&, llvm::StringRef,
                                     bool, clang::CharSourceRange, clang::OptionalFileEntryRef file,
                                     llvm::StringRef, llvm::StringRef, const clang::Module*, bool,
                                     clang::SrcMgr::CharacteristicKind) {
  if (is_in_main_file_) {
    auto& lexer = *static_cast<clang::Lexer*>(session_.preprocessor.getCurrentFileLexer());
    const unsigned start = std::exchange(main_read_, lexer.getCurrentBufferOffset());
    add_to_history(lexer.getBuffer().slice(start, main_read_));
  }
  add_to_history(file ? file->getName() : "");
}

void PlainBodies::LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                                   clang::SrcMgr::CharacteristicKind, clang::FileID,
                                   clang::SourceLocation) {
  const clang::SourceManager& sources = session_.preprocessor.getSourceManager();
  is_in_main_file_ = file == sources.getMainFileID();
  const bool is_new_text = reason == LexedFileChangeReason::EnterFile && !is_in_main_file_;
  add_to_history(is_new_text ? sources.getBufferData(file) : "");
}

// These depend on more than the text.
void PlainBodies::MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                               clang::SourceRange, const clang::MacroArgs*) {
  if (!macro.getMacroInfo()->isBuiltinMacro())
    return;
  for (const char* part : {"FILE", "TIME", "DATE", "__has_include", "__has_embed"})
    if (name.getIdentifierInfo()->getName().contains(part))
      give_up();
}

void PlainBodies::EmbedDirective(clang::SourceLocation, llvm::StringRef, bool,
                                 clang::OptionalFileEntryRef,
                                 const clang::LexEmbedParametersResult&) {
  give_up();
}

// The parser acts on some pragmas, but not in a body that it skips.
void PlainBodies::PragmaDirective(clang::SourceLocation, clang::PragmaIntroducerKind) {
  drop_open_body();
}

void PlainBodies::add_to_history(std::string_view text) {
  drop_open_body();
  if (!has_given_up_)
    history_ = KeyBuilder().add(history_).add(text).key();
}

void PlainBodies::give_up() {
  drop_open_body();
  has_given_up_ = true;
}

// Its key was made before this happened, and so does not cover it.
void PlainBodies::drop_open_body() {
  keys_.erase(std::exchange(open_, nullptr));
}

} // namespace clforge::compiler
