// The `runtime` suite: the ordinary program and kernel tests in suites/runtime.

#include "support/installation.hpp"
#include "testing/discovery.hpp"
#include "testing/format/words.hpp"
#include "testing/suites/sources.hpp"

namespace clforge::runner {

std::vector<TestGroup> runtime_tests(const SuiteSettings&) {
  std::vector<TestGroup> groups = discover_tests({installed_data("suites/runtime")});
  for (TestGroup& group : groups) {
    const fs::path file = group.id;
    group.name = file.filename();
    const TestFile parsed = parse_test_file(file, read_file(file));
    const Entry* api = parsed.config.find("api");
    group.run = [run = std::move(group.run), api = api ? as_version(*api) : 0](
                    const Bench& bench, const auto& chosen, const TestGroup::Report& report) {
      const auto skip = beyond_environment(api, bench.environment);
      if (!skip)
        return run(bench, chosen, report);
      for (const std::size_t test : chosen)
        report(test, *skip);
    };
  }
  return groups;
}

} // namespace clforge::runner
