#pragma once

#include "compiler/device_features.hpp"
#include "compiler/request.hpp"

#include <clang/Basic/Diagnostic.h>

namespace clforge::compiler {

// Where the user wrote what is at `at`: a macro's argument where it was given, and a macro's body
// where the macro is used. `range` ends at the start of its last token.
Location location_of(const clang::SourceManager& sources, clang::SourceLocation at,
                     clang::SourceRange range = {});

// Turns Clang's diagnostics into findings, and takes those of the lints.
class Diagnostics : public clang::DiagnosticConsumer {
public:
  explicit Diagnostics(const DeviceFeatures& features) : features_(features) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override;

  // Fills in the location, with notes on macros and includes. Gives null, and adds nothing, for a
  // repeat, a warning that a comment allows, or one finding too many.
  Finding* add(Finding finding, const clang::SourceManager& sources, clang::SourceLocation at,
               clang::SourceRange range = {});

  // Says that `at` names a `local` variable, which another work-item may have set. Clang takes it
  // for a private one, and may have called it uninitialized.
  void note_local_use(clang::SourceLocation at) { local_uses_.insert(at); }

  // The first place, in the order of the text, that `add` was given. Invalid if there is none.
  clang::SourceLocation earliest() const { return earliest_; }

  std::vector<Finding> take();

private:
  struct Entry {
    Finding finding;
    std::vector<clang::SourceLocation> places; // Its own and its notes'.
  };

  bool is_false_for_opencl(const clang::Diagnostic& diagnostic) const;

  const DeviceFeatures& features_;
  std::vector<Entry> entries_;
  std::set<std::string> seen_;
  std::set<clang::SourceLocation> local_uses_;
  clang::SourceLocation earliest_;
  bool takes_notes_ = false;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

} // namespace clforge::compiler
