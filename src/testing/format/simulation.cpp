#include "testing/format/simulation.hpp"

#include "base/text.hpp"
#include "program/includes.hpp"
#include "support/terminal.hpp"
#include "testing/format/simulation_argument.hpp"

#include <fmt/core.h>

#include <cstring>
#include <iomanip>

namespace clforge::runner {
namespace {

std::vector<std::size_t> take_sizes(SimulationText& text, std::string_view what) {
  std::vector<std::size_t> sizes;
  while (sizes.size() < 3) {
    const std::string word = text.take(what);
    const auto size = read_as<std::int64_t>(word, false);
    if (!size || *size < 1)
      throw text.place()
          .error(fmt::format("`{}` is no size", word))
          .hint(fmt::format("{} is three numbers above 0, such as `64 1 1`", what));
    sizes.push_back(*size);
  }
  return sizes;
}

// Oclgrind looks in the working folder alone.
Source program_named(const std::string& name, const fs::path& simulation, const Place& place) {
  const fs::path beside = simulation.parent_path() / name;
  const fs::path file = is_file(beside) ? beside : fs::path(name);
  if (!is_file(file))
    throw place.error(fmt::format("there is no file `{}`", name))
        .because("it is neither beside this file nor in the working folder");
  if (read_file_start(file, 4) == "BC\xC0\xDE")
    throw place.error(fmt::format("`{}` is LLVM bitcode, which only Oclgrind runs", name))
        .hint("name the kernel's source");
  return read_source(display_path(file));
}

// Oclgrind's own tests give their options in a first line `# ARGS: --build-options OPTIONS`.
std::vector<std::string> options_in(std::string_view text, const std::string& file) {
  const std::vector<std::string> first = words(text.substr(0, text.find('\n')));
  for (std::size_t i = 2; i + 1 < first.size(); ++i)
    if (first[0] == "#" && first[1] == "ARGS:" && first[i] == "--build-options")
      return options_at({file, 1}, first[i + 1]);
  return {};
}

} // namespace

bool is_simulation(const fs::path& path) {
  return lower(path.extension().native()) == ".sim";
}

KernelTests parse_simulation(const fs::path& path) {
  const auto whole = std::make_shared<const std::string>(read_text_file(path));
  SimulationText text(*whole, display_path(path));
  KernelTests tests = {.launch_count = 1};
  const std::string program = text.take("the program's file");
  tests.program.sources = {program_named(program, path, text.place())};
  tests.program.options = options_in(*whole, text.place().file);
  tests.program.kernel = text.take("the kernel's name");
  tests.program.kernel_place = text.place();

  Launch head = {text.place(), tests.program.kernel, take_sizes(text, "the global size")};
  head.local_size = take_sizes(text, "the work-group size");
  head.place = text.place();
  tests.launch = [whole, text, head](std::size_t, const std::vector<protocol::Signature>& kernels) {
    SimulationText rest = text;
    Launch launch = head;
    for (const protocol::Parameter& parameter :
         find_kernel(kernels, head.kernel, head.place).parameters)
      launch.arguments.push_back(
          take_simulation_argument(rest, launch.arguments.size(), parameter));
    if (!rest.at_end()) {
      const std::string word = rest.take("");
      throw rest.place()
          .error(fmt::format("`{}` comes after the last of the kernel's {}", word,
                             counted(launch.arguments.size(), "argument")))
          .hint("remove it, or give the argument before it a larger `size`");
    }
    return launch;
  };
  return tests;
}

std::string dump_text(const LaunchArgument& argument, std::string_view name, std::uint64_t offset,
                      std::string_view piece) {
  std::ostringstream out;
  if (offset == 0)
    out << "\nArgument '" << name << "': " << argument.values.size() << " bytes\n";
  with_scalar(argument.values.type().scalar, [&](auto value) {
    if constexpr (std::is_arithmetic_v<decltype(value)>)
      for (std::size_t at = 0; at < piece.size(); at += sizeof value) {
        std::memcpy(&value, piece.data() + at, sizeof value);
        out << "  " << name << '[' << (offset + at) / sizeof value << "] = ";
        if (argument.dump == LaunchArgument::Dump::hexadecimal)
          out << "0x" << std::setfill('0') << std::setw(sizeof value * 2) << std::hex;
        out << static_cast<Streamed<decltype(value)>>(value) << std::dec << '\n';
      }
  });
  if (offset + piece.size() == argument.values.size())
    out << '\n';
  return out.str();
}

} // namespace clforge::runner
