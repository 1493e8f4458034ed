#pragma once

#include "compiler/front_end.hpp"
#include "compiler/lints/program.hpp"

#include <clang/Lex/PPCallbacks.h>

namespace clforge::compiler {

// Lets a check pass over those bodies in headers that an earlier check has found to be plain.
//
// A body is plain if the lints would make the same of an empty one, and no finding lies before its
// end. Its key covers all the text that was read up to there, so an edit before it, or another
// header of the same name, gives another key. A lint that follows calls must have `is_plain` refuse
// whatever it looks for in a callee.
class PlainBodies : public clang::PPCallbacks {
public:
  PlainBodies(const Session& session, KnownBody is_known);

  // For the parser, at a body's opening brace and after its function.
  bool should_skip(const clang::Decl& function);
  void end_function();

  // Adds to the report those that this check has shown to be plain. All lints must have run.
  void report_new(const Program& program) const;

  void InclusionDirective(clang::SourceLocation, const clang::Token&, llvm::StringRef, bool,
                          clang::CharSourceRange, clang::OptionalFileEntryRef file, llvm::StringRef,
                          llvm::StringRef, const clang::Module*, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override;
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                    clang::SourceRange, const clang::MacroArgs*) override;
  void EmbedDirective(clang::SourceLocation, llvm::StringRef, bool, clang::OptionalFileEntryRef,
                      const clang::LexEmbedParametersResult&) override;
  void PragmaDirective(clang::SourceLocation, clang::PragmaIntroducerKind) override;

private:
  void add_to_history(std::string_view text);
  void give_up();
  void drop_open_body();

  Session session_;
  KnownBody is_known_;
  bool has_given_up_;
  bool is_in_main_file_ = true;
  std::string history_; // A hash of each header so far, and of the main file up to `main_read_`.
  unsigned main_read_ = 0;
  unsigned bodies_ = 0;
  const clang::Decl* open_ = nullptr; // Whose body the parser is in.
  llvm::DenseMap<const clang::Decl*, std::uint64_t> keys_;
};

} // namespace clforge::compiler
