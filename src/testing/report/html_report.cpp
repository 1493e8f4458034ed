#include "testing/report/html_report.hpp"

#include "base/text.hpp"
#include "support/installation.hpp"
#include "testing/report/json_report.hpp"

namespace clforge::runner {

std::string html_report(const Run& run) {
  const fs::path folder = installed_data("report");
  std::string page = read_file(folder / "page.html");
  page = replace_all(page, "@STYLE@", read_file(folder / "page.css"));
  page = replace_all(page, "@SCRIPT@", read_file(folder / "page.js"));
  // Users' text goes in last. Without a `<`, nothing in it can end the element that holds it.
  return replace_all(page, "@RUN@", replace_all(json_report(run), "<", "\\u003c"));
}

} // namespace clforge::runner
