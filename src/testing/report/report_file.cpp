#include "testing/report/report_file.hpp"

#include "base/text.hpp"

#include <clforge/error.hpp>

namespace clforge::runner {

void start_report_file(const fs::path& file, const ReportFormat& format) {
  // `--junit tests/a.cl` is a slip of the hand, and must not cost the file.
  if (is_file(file) && fs::file_size(file) > 0 &&
      lower(file.extension().native()) != format.extension &&
      read_file_start(file, format.opening.size()) != format.opening)
    throw Error(in_quotes(file.native()) + " exists and is no " + in_quotes(format.extension) +
                " file, so it is left alone")
        .hint(in_quotes(format.option) + " takes the name of the report to write");
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  if (is_file(file) || is_folder(file) || !fs::exists(file, ignored))
    write_file(file, "");
}

} // namespace clforge::runner
