#include "base/text.hpp"
#include "cli/reference/writers.hpp"
#include "support/installation.hpp"

#include <fmt/core.h>

namespace clforge::cli {
namespace {

constexpr std::string_view closing_sections = R"(.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
Errors were found, or tests failed.
.TP
.B 2
clforge could not do the job, or no test ran.
.SH ENVIRONMENT
.TP
.BR OCL_ICD_VENDORS ", " OPENCL_VENDOR_PATH ", " OCL_ICD_FILENAMES
Where drivers are registered, as for an OpenCL loader.
.TP
.BR XDG_CACHE_HOME ", " XDG_DATA_HOME
Hold the caches and the SDKs, each in
.IR clforge/ .
.TP
.BR CC ", " CXX ", " CFLAGS ", " CXXFLAGS ", " LDFLAGS
The compilers for host code, and their options.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.I clforge.toml
The project's manifest, in the current folder or one above it.
.TP
.I clforge.lock
The versions of the project's SDK components.
.SH SEE ALSO
.BR clinfo (1),
.BR libOpenCL (7)
)";

// One line of text, in which nothing is a request or an escape. Text in backticks becomes bold.
std::string roff(std::string_view text) {
  std::string result = text.starts_with('.') ? "\\&" : "";
  bool is_bold = false;
  for (const char c : text) {
    if (c == '`')
      result += (is_bold = !is_bold) ? "\\fB" : "\\fR";
    else if (c == '\\')
      result += "\\e";
    else if (c == '-')
      result += "\\-";
    else if (c == '\'')
      result += "\\(aq";
    else
      result += c;
  }
  return result;
}

std::string heading_of(const Parameter& parameter) {
  const std::string names = "\\fB" + roff(join(parameter.names, ", ")) + "\\fR";
  const std::string value = "\\fI" + roff(parameter.value_name) + "\\fR";
  return parameter.names.empty()        ? value
         : parameter.value_name.empty() ? names
                                        : names + " " + value;
}

std::string synopsis_of(const Definition& command) {
  std::string text = "\\fB" + roff(command.path) + "\\fR";
  if (command.options.size() > 1) // Each has --help.
    text += " [\\fIOPTION\\fR]...";
  for (const Parameter& option : command.options)
    if (option.is_required)
      text += " " + heading_of(option);
  for (const Parameter& argument : command.arguments)
    text += argument.is_required ? " " + heading_of(argument) : " [" + heading_of(argument) + "]";
  return text + (command.subcommands.empty() ? "\n" : " \\fICOMMAND\\fR\n");
}

std::string entry_of(const Parameter& parameter) {
  return fmt::format(".TP\n{}\n{}\n", heading_of(parameter), roff(parameter.help));
}

// A footer's indented lines are examples, which keep their form.
std::string footer_of(const Definition& command) {
  if (command.footer.empty())
    return "";
  std::string text = ".PP\n";
  bool in_example = false;
  for (const std::string_view line : split(command.footer, '\n')) {
    if (line.starts_with(' ') != in_example)
      text += (in_example = !in_example) ? ".EX\n" : ".EE\n";
    text += line.empty() ? ".sp\n" : roff(line) + "\n";
  }
  return text + (in_example ? ".EE\n" : "");
}

std::string section_of(const Definition& command) {
  std::string text = fmt::format(".SS {}\n{}.PP\n{}.\n", roff(command.path), synopsis_of(command),
                                 roff(command.summary));
  for (const Parameter& argument : command.arguments)
    text += entry_of(argument);
  for (const Parameter& option : command.options)
    if (option.names.back() != "--help")
      text += entry_of(option);
  return text + footer_of(command);
}

} // namespace

std::string manual_page(const Definition& root) {
  std::string text = fmt::format(".\\\" Written by `clforge manual`.\n"
                                 ".TH CLFORGE 1 \"\" \"clforge {}\" \"User Commands\"\n.nh\n.ad l\n"
                                 ".SH NAME\nclforge \\- {}\n.SH SYNOPSIS\n{}.SH DESCRIPTION\n",
                                 version(), roff(root.summary), synopsis_of(root));
  for (const Definition& command : root.subcommands)
    text += fmt::format(".TP 12\n.B {}\n{}\n", roff(command.name), roff(command.summary));
  text += ".SH OPTIONS\n";
  for (const Parameter& option : root.options)
    text += entry_of(option);
  text += ".SH COMMANDS\n";
  for (const Definition* command : root.all())
    if (command != &root)
      text += section_of(*command);
  return text + std::string(closing_sections);
}

} // namespace clforge::cli
