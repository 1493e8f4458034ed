#include "compiler/front/limits.hpp"

#include "base/text.hpp"
#include "compiler/front/diagnostics.hpp"

#include <clang/Lex/Preprocessor.h>

namespace clforge::compiler {
namespace {

class Watcher : public clang::PPCallbacks {
public:
  explicit Watcher(clang::Preprocessor& preprocessor)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()) {}

  void see(const clang::Token& token) {
    if (++tokens_ > max_tokens || sources_.getNextLocalOffset() > max_expanded_size)
      stop(token.getLocation(), "the program is too large once its macros are expanded",
           "the limit is " + std::to_string(max_tokens) + " tokens or " +
               size_text(max_expanded_size),
           "look for macros that each repeat the one before");
    check_stack(token.getLocation());
    if (std::exchange(parsed_, preprocessor_.getTokenCount()) != preprocessor_.getTokenCount())
      measure_expression(token);
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    if (reason == LexedFileChangeReason::ExitFile) {
      files_.pop_back();
      return;
    }
    files_.push_back(file);
    if (files_.size() > max_include_depth)
      stop_includes();
  }

private:
  struct Bracket {
    unsigned tokens = 0; // Since the last separator.
    unsigned commas = 0; // Since the last `;`. A list of initializers has none, so it may be long.
  };

  [[noreturn]] void stop(clang::SourceLocation at, std::string message, std::string cause,
                         std::string hint) const {
    throw LimitExceeded{{.kind = compile_error_kind,
                         .message = std::move(message),
                         .location = location_of(sources_, sources_.getExpansionLoc(at)),
                         .cause = std::move(cause),
                         .hint = std::move(hint)}};
  }

  [[noreturn]] void stop_includes() const {
    const auto name = [&](clang::FileID file) {
      return location_of(sources_, sources_.getLocForStartOfFile(file)).file;
    };
    const clang::SourceLocation at = sources_.getIncludeLoc(files_.back());
    std::vector<std::string> cycle;
    for (auto file = files_.rbegin(); file != files_.rend(); ++file) {
      cycle.insert(cycle.begin(), name(*file));
      if (cycle.size() > 1 &&
          sources_.getFileEntryForID(*file) == sources_.getFileEntryForID(files_.back()))
        stop(at, "include cycle: " + join(cycle, " -> "), "",
             "give the headers `#pragma once` or an include guard, or remove one #include");
    }
    stop(at, "includes are nested too deeply",
         "the limit is " + counted(max_include_depth, "level"), "");
  }

  void check_stack(clang::SourceLocation at) const {
    if (stack_start_ - reinterpret_cast<std::intptr_t>(__builtin_frame_address(0)) >
        static_cast<std::intptr_t>(max_parser_stack))
      stop(at, "the code is nested too deeply",
           "it needs more than " + size_text(max_parser_stack) + " of the parser's stack",
           "split it into several statements or functions");
  }

  void measure_expression(const clang::Token& token) {
    using namespace clang::tok;
    Bracket& innermost = brackets_.back();
    if (++innermost.tokens > max_expression_tokens ||
        (token.isOneOf(semi, r_paren, r_square) && innermost.commas > max_expression_tokens))
      stop(token.getLocation(), "this expression is too long",
           "the limit is " + counted(max_expression_tokens, "token"),
           "split it into several statements, or look for macros that each repeat the one before");
    if (token.is(comma))
      innermost = {.commas = innermost.commas + 1};
    else if (token.isOneOf(semi, l_brace))
      innermost = {};
    if (token.isOneOf(l_paren, l_square, l_brace))
      brackets_.emplace_back();
    else if (token.isOneOf(r_paren, r_square, r_brace) && brackets_.size() > 1)
      brackets_.pop_back();
  }

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& sources_;
  std::intptr_t stack_start_ = reinterpret_cast<std::intptr_t>(__builtin_frame_address(0));
  std::uint64_t tokens_ = 0;
  unsigned parsed_ = 0; // The tokens that reached the parser.
  std::vector<Bracket> brackets_{1};
  std::vector<clang::FileID> files_;
};

} // namespace

void enforce_limits(clang::Preprocessor& preprocessor) {
  auto watcher = std::make_unique<Watcher>(preprocessor);
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher([&seer = *watcher](const clang::Token& token) { seer.see(token); });
  preprocessor.addPPCallbacks(std::move(watcher));
}

} // namespace clforge::compiler
