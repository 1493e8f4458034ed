#pragma once

// The texts that this process's programs were compiled from, for the excerpts of findings. A file
// may have changed or gone since, or never have existed.

#include "base/files.hpp"
#include "support/finding.hpp"

namespace clforge::device::report {

// Where copies of sources go that are in no file. Empty if this user has no cache folder.
const fs::path& copies_folder();

// Blank lines of `text` are unknown ones, so several programs may each hold a part of one file. A
// file below `copies_folder()` is written when a finding or the debugger needs it.
void remember_source(const std::string& file, std::string_view text);

// Fills in an empty `source_line`, if the line can be had.
void add_excerpt(Location& location);

} // namespace clforge::device::report
