#include "compiler/front/diagnostics.hpp"

#include "base/text.hpp"
#include "compiler/front/source_files.hpp"
#include "compiler/hints.hpp"

#include <clang/Basic/DiagnosticFrontend.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/IdentifierTable.h>
#include <clang/Basic/LangOptions.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace clforge::compiler {
namespace {

using clang::SourceLocation;
using clang::SourceManager;

constexpr std::size_t max_errors = 20;
constexpr std::size_t max_warnings = 500;
constexpr std::size_t max_notes = 8;
constexpr std::size_t max_line_size = 4096; // A longer line gets no excerpt.

// The file that holds `at`, up to the end of that line.
std::string_view text_through(const SourceManager& sources, SourceLocation at) {
  const auto [file, offset] = sources.getDecomposedLoc(sources.getFileLoc(at));
  const std::string_view text = sources.getBufferData(file);
  return text.substr(0, text.find('\n', offset));
}

bool names_rule(std::string_view text, std::string_view marker, const std::string& rule) {
  for (std::size_t at = 0; (at = text.find(marker, at)) != std::string_view::npos;) {
    at += marker.size();
    for (const auto name : split(text.substr(at, text.find_first_of(")\n", at) - at), ','))
      if (trim(name) == rule)
        return true;
  }
  return false;
}

// `clforge: allow(RULE)` counts on the line itself, or alone in a comment on the line before.
bool is_allowed(const SourceManager& sources, SourceLocation at, const std::string& rule) {
  std::string_view text = text_through(sources, at);
  for (const bool own_line : {true, false}) {
    const std::size_t start = text.rfind('\n') + 1;
    const std::string_view line = trim(text.substr(start));
    if ((own_line || line.starts_with("//") || line.starts_with("/*")) &&
        names_rule(line, "clforge: allow(", rule))
      return true;
    text = text.substr(0, start == 0 ? 0 : start - 1);
  }
  return names_rule(sources.getBufferData(sources.getFileID(sources.getFileLoc(at))),
                    "clforge: allow-file(", rule);
}

void add_origin_notes(Finding& finding, const SourceManager& sources, SourceLocation at) {
  SourceLocation macro = at;
  while (sources.isMacroArgExpansion(macro))
    macro = sources.getImmediateSpellingLoc(macro);
  if (macro.isMacroID()) {
    const SourceLocation body = sources.getSpellingLoc(macro);
    if (sources.getFileEntryForID(sources.getFileID(body)) && !sources.isInSystemHeader(body))
      finding.related.push_back({location_of(sources, body), "the macro is defined here"});
  }
  for (SourceLocation place = sources.getFileLoc(at); finding.related.size() < max_notes;) {
    place = sources.getIncludeLoc(sources.getFileID(place));
    if (place.isInvalid())
      break;
    const Location includer = location_of(sources, place);
    if (includer.file != "<program>" && includer.file != "<built-in>")
      finding.related.push_back({{includer.file, includer.line}, "included from here"});
  }
}

// Only fixes within one line of a file are kept, and then all of a diagnostic's or none.
std::vector<Finding::Fix> fixes_of(const clang::Diagnostic& diagnostic) {
  const SourceManager& sources = diagnostic.getSourceManager();
  std::vector<Finding::Fix> fixes;
  for (const clang::FixItHint& hint : diagnostic.getFixItHints()) {
    const clang::CharSourceRange range = hint.RemoveRange;
    if (range.getBegin().isMacroID() || range.getEnd().isMacroID() ||
        hint.InsertFromRange.isValid() || contains(hint.CodeToInsert, "\n"))
      return {};
    Location place = location_of(sources, range.getBegin(), range.getAsRange());
    if (place.range_begin == 0)
      return {};
    if (range.isCharRange())
      place.range_end = sources.getSpellingColumnNumber(range.getEnd());
    fixes.push_back({std::move(place), hint.CodeToInsert});
  }
  return fixes;
}

} // namespace

Location location_of(const SourceManager& sources, SourceLocation at, clang::SourceRange range) {
  if (at.isInvalid())
    return {};
  at = sources.getFileLoc(at);
  const clang::PresumedLoc presumed = sources.getPresumedLoc(at);
  if (presumed.isInvalid())
    return {};
  Location location{shown_name(presumed.getFilename()), presumed.getLine(), presumed.getColumn()};
  const std::string_view text = text_through(sources, at);
  const std::string_view line = text.substr(sources.getFileOffset(at) + 1 - location.column);
  if (line.size() <= max_line_size)
    location.source_line = line;

  if (range.isInvalid())
    return location;
  const SourceLocation begin = sources.getFileLoc(range.getBegin());
  const SourceLocation end = sources.getFileLoc(range.getEnd());
  const auto on_line = [&](SourceLocation place) {
    return sources.isWrittenInSameFile(place, at) &&
           sources.getSpellingLineNumber(place) == sources.getSpellingLineNumber(at);
  };
  if (on_line(begin) && on_line(end) && begin <= end) {
    location.range_begin = sources.getSpellingColumnNumber(begin);
    location.range_end = sources.getSpellingColumnNumber(end) +
                         clang::Lexer::MeasureTokenLength(end, sources, clang::LangOptions());
  }
  return location;
}

bool Diagnostics::is_false_for_opencl(const clang::Diagnostic& diagnostic) const {
  switch (diagnostic.getID()) {
  case clang::diag::warn_pragma_unknown_extension: // Unknown to Clang, perhaps not to the device.
  case clang::diag::warn_pragma_unsupported_extension:
    return features_.names.contains(diagnostic.getArgIdentifier(0)->getName().str());
  case clang::diag::warn_stack_exhausted:
    return true;
  default:
    return false;
  }
}

void Diagnostics::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                   const clang::Diagnostic& diagnostic) {
  using Level = clang::DiagnosticsEngine::Level;
  llvm::SmallString<200> formatted;
  diagnostic.FormatDiagnostic(formatted);
  const std::string message(formatted);
  const SourceLocation at = diagnostic.getLocation();
  const clang::SourceRange range =
      diagnostic.getNumRanges() == 0 ? clang::SourceRange() : diagnostic.getRange(0).getAsRange();

  if (level == Level::Note) {
    if (!takes_notes_ || entries_.back().finding.related.size() >= max_notes)
      return;
    entries_.back().places.push_back(at);
    entries_.back().finding.related.push_back(
        {at.isValid() ? location_of(diagnostic.getSourceManager(), at, range) : Location(),
         message});
    return;
  }
  takes_notes_ = false;
  if (level == Level::Warning && is_false_for_opencl(diagnostic))
    return;
  const bool is_error = level >= Level::Error;
  Finding finding{.kind = is_error ? compile_error_kind : warning_kind,
                  .severity = is_error ? Severity::error : Severity::warning,
                  .message = message,
                  .rule = diagnostic.getDiags()
                              ->getDiagnosticIDs()
                              ->getWarningOptionForDiag(diagnostic.getID())
                              .str()};
  if (at.isInvalid()) {
    if (diagnostic.getID() != clang::diag::fatal_too_many_errors)
      entries_.push_back({std::move(finding)});
    return;
  }
  const SourceManager& sources = diagnostic.getSourceManager();
  // A spare `;` is harmless, unless Clang has just dropped an attribute without a word.
  if (contains(finding.rule, "extra-semi")) {
    const std::string_view before =
        text_through(sources, at).substr(0, sources.getFileOffset(sources.getFileLoc(at)));
    if (!trim(before).ends_with("))"))
      return;
    finding.message = "this attribute does not declare anything, and has no effect";
    finding.rule = "missing-declarations";
  }
  if (Finding* added = add(std::move(finding), sources, at, range)) {
    added->fixes = fixes_of(diagnostic);
    add_hint(*added, text_through(sources, at));
    takes_notes_ = true;
  }
}

Finding* Diagnostics::add(Finding finding, const SourceManager& sources, SourceLocation at,
                          clang::SourceRange range) {
  if (at.isValid() && (earliest_.isInvalid() || sources.isBeforeInTranslationUnit(at, earliest_)))
    earliest_ = at;
  const bool is_error = finding.severity == Severity::error;
  std::size_t& count = is_error ? errors_ : warnings_;
  const std::size_t limit = is_error ? max_errors : max_warnings;
  if (count > limit)
    return nullptr;
  finding.location = location_of(sources, at, range);
  if (!seen_.insert(finding.location.text() + finding.message).second ||
      (!is_error && (is_allowed(sources, at, finding.rule) ||
                     is_allowed(sources, sources.getSpellingLoc(at), finding.rule))))
    return nullptr;
  if (++count > limit) {
    entries_.push_back({{.kind = finding.kind,
                         .severity = Severity::note,
                         .message = "only the first " +
                                    counted(limit, severity_name(finding.severity)) + " are shown",
                         .location = {finding.location.file}}});
    return nullptr;
  }
  add_origin_notes(finding, sources, at);
  return &entries_.emplace_back(Entry{std::move(finding), {at}}).finding;
}

std::vector<Finding> Diagnostics::take() {
  std::vector<Finding> findings;
  for (Entry& entry : entries_)
    if (!contains(entry.finding.rule, "uninitialized") ||
        llvm::none_of(entry.places, [&](SourceLocation at) { return local_uses_.contains(at); }))
      findings.push_back(std::move(entry.finding));
  return findings;
}

} // namespace clforge::compiler
