#pragma once

#include "base/files.hpp"

namespace clforge::runner {

struct ReportFormat {
  std::string_view option;
  std::string_view extension;
  std::string_view opening; // What such a file starts with.
};

inline constexpr ReportFormat junit_format = {"--junit", ".xml", "<?xml"};
inline constexpr ReportFormat html_format = {"--html", ".html", "<!DOCTYPE html>"};

// Makes the file's folder, and empties an earlier report so that it cannot stand for a run that
// breaks off. Throws now if the file could not be written at the end, or is of another format.
void start_report_file(const fs::path& file, const ReportFormat& format);

} // namespace clforge::runner
