// The options of a build. NUL bytes part the input into the strings that an application gives.

#include "program/build_flags.hpp"
#include "program/directives.hpp"
#include "target.hpp"

namespace clforge::fuzz {
namespace {

bool check(const std::string& input) {
  if (may_leave_folder(input))
    return false;
  const std::vector<std::string_view> given = split(input, '\0');
  const auto flags =
      unless_refused([&] { return BuildFlags::parse({given.begin(), given.end()}); });
  if (!flags)
    return false;
  require(unless_refused([&] { return split_build_options(as_given_options(flags->words)); }) ==
              flags->words,
          "options can be passed on");
  for (const Directive& directive : outline_of(flags->definitions).directives)
    require(directive.name == "define", "a definition stays one");
  return true;
}

Seeds seeds() {
  using namespace std::string_literals;
  return {R"(-D A -DB=1 -I "my -folder" -Imy other - folder -DS=\"a\" -cl-std=CL1.2)",
          "-DT=unsigned int\0-I\0a \"b\" -c\0-D\0X=1\n2\0-w"s};
}

const bool added = add_target("build-options", {check, seeds});

} // namespace
} // namespace clforge::fuzz
