#pragma once

#include "base/files.hpp"

#include <vector>

namespace clforge {

// The options of clBuildProgram, one word each, with `-I` and `-D` joined to their values.
//
// Each string is split at white space. Double quotes group and are removed, and `\"` is a quote.
// A word without a dash continues the `-I` or `-D` before it, so `-Imy folder` needs no quotes. A
// string that follows a lone "-I" or "-D" is one value, exactly as given.
std::vector<std::string> split_build_options(const std::vector<std::string>& given);

// The reverse: strings that split into exactly these words.
std::vector<std::string> as_given_options(const std::vector<std::string>& words);

// Options, sorted by who acts on them. Drivers disagree on quoting, so they see no path and no
// definition that would need it.
struct BuildFlags {
  static BuildFlags from_words(std::vector<std::string> words);
  static BuildFlags parse(const std::vector<std::string>& given) {
    return from_words(split_build_options(given));
  }

  std::vector<std::string> words;        // All of them, from `split_build_options`.
  std::vector<fs::path> include_folders; // Absolute.
  std::string definitions;               // `#define` lines, to go before the source.
  std::string for_driver;
};

// Whether options make a compiler read files that clforge does not look at.
bool names_unseen_files(std::string_view options);

} // namespace clforge
