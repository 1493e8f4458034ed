#include "cli/report_option.hpp"

#include "base/text.hpp"
#include "testing/report/report_file.hpp"

#include <clforge/error.hpp>

#include <array>

namespace clforge::cli {
namespace {

struct Description {
  runner::ReportFormat file;
  const char* help;
};

const Description& description_of(ReportOption::Format format) {
  static constexpr std::array<Description, 4> all = {
      {{{"--report", ".json", "{"}, "Write the findings as JSON"},
       {{"--sarif", ".sarif", "{"}, "Write the findings as SARIF"},
       {runner::junit_format, "Write the results as JUnit XML"},
       {runner::html_format, "Write the results as one HTML page"}}};
  return all.at(static_cast<std::size_t>(format));
}

} // namespace

void ReportOption::add_to(Subcommand& command) {
  const auto& [file, help] = description_of(format_);
  command.option(std::string(file.option), file_, "FILE", help);
}

void ReportOption::start() const {
  const runner::ReportFormat& format = description_of(format_).file;
  if (file_ == "-")
    throw Error(in_quotes(format.option) + " does not take `-`")
        .hint("name a file; only `--json` prints to standard output");
  if (is_given())
    runner::start_report_file(file_, format);
}

} // namespace clforge::cli
