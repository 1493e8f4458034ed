// The TOML files of suppressions and of expected failures.

#include "sanitize/suppressions.hpp"
#include "target.hpp"
#include "testing/expected_failures.hpp"

namespace clforge::fuzz {
namespace {

using namespace runner;

template <class Rules>
std::optional<Rules> read(const std::string& input) {
  const fs::path file = scratch_file("rules.toml", input);
  Rules rules;
  try {
    rules.read(file);
  } catch (const Error& error) {
    require_line(error, file, input);
    return std::nullopt;
  }
  return rules;
}

bool check_suppressions(const std::string& input) {
  auto rules = read<sanitize::Suppressions>(input);
  if (!rules)
    return false;
  const std::size_t count = rules->unused().size();
  const bool is_covered = rules->covers({.kind = "data-race",
                                         .message = "it reads `next[3]`",
                                         .location = {"src/a.cl", 3},
                                         .related = {{{"b.h", 31}}},
                                         .stack = {{"visit(int)"}}});
  require(is_covered == (rules->unused().size() < count), "a rule that covers is used");
  return true;
}

Seeds suppression_seeds() {
  return {"format = 1\n[[suppress]]\nkind = \"data-race\" # or \"*\"\nfile = 'b.h'\nline = 31\n"
          "function = \"vis*\"\nmessage = \"`next[\"\nreason = \"\"\"any writer may win\"\"\"\n",
          "format = 1\nsuppress = [{kind = \"*\", file = \"*.cl\"}, {kind = \"leak\"}]", "[{",
          "é = 1"};
}

bool check_failures(const std::string& input) {
  const auto rules = read<ExpectedFailures>(input);
  if (!rules)
    return false;
  const auto after = [&](const Outcome& outcome) {
    Result result = {outcome, "a.cl::b", "/t/a.cl::b"};
    result.environment = "host";
    result.device = "GPU";
    result.driver = "pocl.icd";
    result.driver_version = "3.1";
    rules->apply(result);
    return result.status;
  };
  require((after({Status::crash}) == Status::xfail) == (after({Status::pass}) == Status::fail),
          "a test that may fail must fail");
  require(after({Status::fail, "", "", true}) == Status::fail, "a malformed test is not excused");
  require(after({Status::skip}) == Status::skip, "a skip stays one");
  return true;
}

Seeds failure_seeds() {
  return {"format = 1\n[[failure]]\ntests = [\"a.cl::b\", \"t*\"]\ndevice = \"pocl\"\n"
          "driver-version = \"3.*\"\nenvironment = 'host'\nreason = \"it is \\u00e9 wrong\"\n"};
}

const bool added = add_target("suppressions", {check_suppressions, suppression_seeds}) &&
                   add_target("expected-failures", {check_failures, failure_seeds});

} // namespace
} // namespace clforge::fuzz
