#include "device/report/sources.hpp"

#include "base/files.hpp"

#include <clforge/error.hpp>

namespace clforge::device::report {

void add_excerpt(Location& location) {
  if (!location.source_line.empty() || location.line == 0 || !is_file(location.file))
    return;
  try {
    location.source_line = line_of(read_text_file(location.file), location.line);
  } catch (const Error&) {
    return; // The finding is of use without it.
  }
}

} // namespace clforge::device::report
