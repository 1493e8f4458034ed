#pragma once

#include "program/build_flags.hpp"

#include <clforge/program.hpp>

#include <optional>

namespace clforge {

// A file's text, to be known by that path.
Source read_source(const fs::path& path);

// The directive after which logs say that the next line is `line` of `name`.
std::string line_mark(unsigned line, std::string_view name);

// Sources as one text that needs no file, so that it builds the same on every driver and a cache
// key can cover all of it.
//
// No condition is evaluated. Each `#include` is replaced by the file that it names, in place behind
// its `#if`s, and the driver decides what counts. Where the text may be wrong (a file is missing or
// computed, or a guarded header was left out as already seen) it holds an `#error` that only a
// wrong text reaches. So a build that succeeds is known to be right.
struct InlinedSource {
  std::string text;
  std::vector<fs::path> files; // Each file that was inlined.
  bool has_doubts = false;     // It holds such an `#error`.
  bool has_computed_include = false;
  bool uses_clock = false;
};

// What those `#error`s say.
inline constexpr std::string_view doubt_marker = "clforge found no file to inline for";

// Empty if inlining cannot keep the meaning (see `Outline`), includes recurse without a guard or
// nest more than 200 deep, more than 20,000 are met, or the text would pass `max_text_size`.
std::optional<InlinedSource> inline_includes(const std::vector<Source>& sources,
                                             const BuildFlags& flags);

} // namespace clforge
