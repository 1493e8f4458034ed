#include "doctor/program.hpp"

#include "base/text.hpp"
#include "doctor/commands.hpp"
#include "doctor/loader.hpp"

#include <fmt/core.h>

namespace clforge::doctor {
namespace {

// Linux follows as many `#!` lines, and reads as much of each.
constexpr int max_interpreters = 4;
constexpr std::size_t max_line_size = 256;

std::string interpreter_in(std::string_view start) {
  const std::vector<std::string> line = words(split(start.substr(2), '\n').front());
  for (const std::string& word : line)
    if (fs::path(word).filename() != "env" && !word.starts_with('-') && !contains(word, "="))
      return word;
  return "/bin/sh";
}

File binary_of(const Probe& probe, fs::path name) {
  for (int depth = 0; depth <= max_interpreters; ++depth) {
    auto file = probe.find_program(name, max_line_size);
    if (!file && depth == 0)
      file = probe.find_program("." / name, max_line_size);
    if (!file)
      throw Error("cannot find the program " + in_quotes(name.native()))
          .hint("give its path, or a name on PATH");
    if (Abi::of(file->start))
      return *file;
    if (!file->start.starts_with("#!"))
      throw Error(in_quotes(file->path.native()) + " is no program, script or shared library")
          .because(file->refusal);
    name = interpreter_in(file->start);
  }
  throw Error(in_quotes(name.native()) + " is a script that leads to no program");
}

// From a line such as "libOpenCL.so.1 => /usr/lib/libOpenCL.so.1 (0x7f00)". Python's wheels bring
// a loader under a name of their own.
std::optional<std::string> loader_in(std::string_view listing) {
  for (std::string_view line : split(listing, '\n')) {
    line = trim(line.substr(0, line.rfind(" (0x")));
    const std::size_t arrow = line.find(" => ");
    const std::string_view name = line.substr(0, arrow);
    if (contains(name, ": ") || !fs::path(name).filename().native().starts_with("libOpenCL"))
      continue;
    const bool is_found = arrow != std::string_view::npos && !line.ends_with("=> not found");
    return std::string(is_found ? line.substr(arrow + 4) : name);
  }
  return std::nullopt;
}

std::string list_libraries(const Probe& probe, const File& binary, Variables variables = {}) {
  variables["LC_ALL"] = "C";
  // `ldd` would take $ORIGIN from the place of a link.
  const RunResult result = probe.run({{"ldd", binary.real}, {}, variables});
  if (!result.ok() && !contains(result.output, " => "))
    throw Error(fmt::format("cannot tell which libraries `{}` loads", binary.path.native()))
        .because("ldd says: " + std::string(trim(result.output + result.errors)))
        .hint("if it is a static program or starts another, name the one that calls OpenCL");
  return result.output + result.errors;
}

void examine_versions(const Probe& probe, const File& binary, std::string_view listing,
                      Report& report) {
  for (const std::string_view line : split(listing, '\n'))
    if (contains(line, "version `OPENCL_") && contains(line, "not found")) {
      report.problems.push_back(
          {"loader",
           "old-loader",
           Severity::error,
           fmt::format("`{}` needs a newer OpenCL loader than it gets", binary.path.native()),
           std::string(trim(line)),
           {{"remove the old loader from its paths, or update the system's",
             install_command(probe, loader_package)}}});
      return;
    }
}

} // namespace

std::string examine_program(const Probe& probe, const fs::path& program, Report& report) {
  const File binary = binary_of(probe, program);
  if (!probe.is_loadable(binary))
    throw Error(in_quotes(binary.path.native()) +
                " is for another architecture than clforge's agent")
        .hint("choose, with `--env`, an environment whose `toolchain` builds such programs");
  const std::string listing = list_libraries(probe, binary);
  examine_versions(probe, binary, listing, report);
  auto loader = loader_in(listing);
  const bool is_linked = loader.has_value();
  // A preloaded name is looked for as the program's own `dlopen` would look for it.
  if (!is_linked)
    loader = loader_in(list_libraries(probe, binary, {{"LD_PRELOAD", loader_name}}));
  const bool is_found = loader && contains(*loader, "/");
  report.steps.push_back(
      {is_found ? Step::Status::ok : Step::Status::broken, "program", binary.path,
       fmt::format("{} {}", is_linked ? "gets" : "is not linked to OpenCL, and `dlopen` would get",
                   is_found ? *loader : "no loader")});
  return loader.value_or(loader_name);
}

} // namespace clforge::doctor
