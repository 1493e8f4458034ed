#pragma once

#include "project/templates.hpp"

namespace clforge::ide {

// Editors' files belong to the user as much as to clforge. So a copy of what was last generated is
// kept, and a file is changed only where the user left it as it was generated.

// The folder of those copies. Its name holds the version of its layout.
inline constexpr const char* record_folder = ".clforge/ide-1";

enum class Change { none, created, updated };

// Merges each file into the project, and says what became of it. If one of the user's files cannot
// be understood, it throws before any is written.
std::map<fs::path, Change> update_files(const fs::path& project, const ProjectFiles& wanted);

// The versions of a file that are merged. `earlier` is empty if none was generated before.
struct Versions {
  std::string name; // For messages.
  std::string current;
  std::string earlier;
  std::string wanted;
};

// JSON, which may have comments and trailing commas; all text that need not change stays. Objects
// in an array are told apart by their `label`, `name` or `file`.
std::string merge_json(const Versions& file);

// Elements are told apart by their tag and an attribute such as `id`, or by their text.
std::string merge_xml(const Versions& file);

} // namespace clforge::ide
