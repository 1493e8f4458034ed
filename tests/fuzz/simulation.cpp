// Oclgrind's `.sim` files.

#include "testing/format/simulation.hpp"

#include "target.hpp"
#include "testing/kernel/binding.hpp"

namespace clforge::fuzz {
namespace {

using namespace runner;
using protocol::AddressSpace;

const protocol::Signature kernel = {"k",
                                    {{"a", "float4*", AddressSpace::global},
                                     {"b", "Pair*", AddressSpace::constant},
                                     {"c", "int*", AddressSpace::local},
                                     {"d", "short", AddressSpace::none}}};

std::string dumps_of(const fs::path& file) {
  const Launch launch = parse_simulation(file).launch(0, {kernel});
  require(launch.arguments.size() == kernel.parameters.size(), "each parameter has an argument");
  bind_arguments(launch, kernel);
  std::string dumps;
  for (const LaunchArgument& argument : launch.arguments)
    if (argument.kind != protocol::Argument::Kind::local_or_null)
      dumps += dump_text(argument, argument.key, 0, start_of(argument.values));
  return dumps;
}

bool check(const std::string& input) {
  [[maybe_unused]] static const fs::path program = scratch_file("k.cl", "kernel void k();");
  // A program's name is also tried in the working folder.
  if (!input.starts_with("k.cl\n") && !(input.starts_with('#') && contains(input, "\nk.cl\n")))
    return false;
  if (may_leave_folder(input))
    return false;
  const fs::path file = scratch_file("k.sim", input);
  std::string dumps;
  try {
    dumps = dumps_of(file);
  } catch (const Error& error) {
    require_line(error, file, input);
    return false;
  }
  require(dumps_of(scratch_file("k.sim", as_saved_on_windows(input))) == dumps,
          "a BOM and CRLF change nothing");
  return true;
}

Seeds seeds() {
  return {"# ARGS: --build-options -D\nk.cl\n",
          "k.cl\nk\n8 1 1\n4 1 1 # sizes\n<size=32 range=0.5:0.25:2.25 dump wo>\n"
          "<size=3 char dump hex> -1 7f\n0x10\n<size=64>\n<size=2 fill=7>\n",
          "# ARGS: --build-options -DN=1\nk.cl\nk 1 1 1 1 1 1\n<null>\n"
          "<size=16 long range=5:-7:-2>\n<size=4>\n<size=2> 1",
          "k.cl\nk 2 2 2 1 1 1 <size=8 ro noinit> <size=16 double> 1e-7 -0 <size=8> <size=2> 9"};
}

const bool added = add_target("simulation", {check, seeds});

} // namespace
} // namespace clforge::fuzz
