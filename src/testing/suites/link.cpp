// The `link` suite: one test for each entry point, in a group for the version that brought it.

#include "support/installation.hpp"
#include "support/toml_table.hpp"
#include "testing/host/builder.hpp"
#include "testing/suites/sources.hpp"

#include <fmt/core.h>

#include <span>

namespace clforge::runner {
namespace {

using Stage = HostBuilder::Stage;

// Links all entry points at once, and halves a set that fails until the culprits stand alone. That
// asks nothing of how a linker words its errors.
class LinkSearch {
public:
  LinkSearch(const std::vector<std::string>& names, const Bench& bench,
             const TestGroup::Report& report)
      : names_(names), bench_(bench), report_(report) {}

  void run(std::span<const std::size_t> tests) const {
    if (tests.empty() || try_together(tests))
      return;
    if (const auto control = link({}); control.stage != Stage::done)
      throw Error("not even a program without an OpenCL call can be built").because(control.log);
    halve(tests);
  }

private:
  // True if that settled each of them.
  bool try_together(std::span<const std::size_t> tests) const {
    const HostBuilder::Build build = link(tests);
    if (build.stage == Stage::done) {
      for (const std::size_t test : tests)
        report_(test, {});
      return true;
    }
    if (tests.size() > 1 || link({}).stage != Stage::done)
      return false;
    const std::string& name = names_[tests.front()];
    if (build.stage == Stage::broke)
      report_(tests.front(), {Status::crash, build.log});
    else
      report_(tests.front(), {Status::fail,
                              build.stage == Stage::compile_failed
                                  ? fmt::format("the headers do not declare `{}`", name)
                                  : fmt::format("the library lacks `{}`", name),
                              build.log});
    return true;
  }

  void halve(std::span<const std::size_t> tests) const {
    const std::size_t middle = tests.size() / 2;
    for (const auto half : {tests.first(middle), tests.subspan(middle)})
      if (!half.empty() && !try_together(half) && half.size() > 1)
        halve(half);
  }

  // As C++ too, which shows a declaration that lacks `extern "C"`.
  HostBuilder::Build link(std::span<const std::size_t> tests) const {
    if (tests.empty() && control_)
      return *control_;
    std::string text;
    for (const char* version : {"1_0", "1_1", "1_2", "2_0", "2_1", "2_2"})
      text += fmt::format("#define CL_USE_DEPRECATED_OPENCL_{}_APIS\n", version);
    text += "#include <CL/cl.h>\ntypedef void (*Entry)(void);\nEntry volatile entry;\n"
            "int main(void) {\n";
    for (const std::size_t test : tests)
      text += fmt::format("  entry = (Entry){};\n", names_[test]);
    const fs::path file = bench_.host.write_source("entry_points.c", text + "  return 0;\n}\n");
    HostBuilder::Build build;
    for (const char* language : {"c", "c++"})
      if (build.stage == Stage::done)
        build = bench_.host.build({{file}, file.parent_path(), language},
                                  HostBuilder::Goal::executable, compiler_limit(bench_));
    if (tests.empty())
      control_ = build;
    return build;
  }

  const std::vector<std::string>& names_;
  const Bench& bench_;
  const TestGroup::Report& report_;
  mutable std::optional<HostBuilder::Build> control_; // The build without any entry point.
};

} // namespace

std::vector<TestGroup> link_tests(const SuiteSettings&) {
  const TomlTable table = TomlTable::read(installed_data("suites/link/entry-points.toml"));
  table.format(1);
  const TomlTable added = table.table("added");
  std::vector<TestGroup> groups;
  for (const std::string& version : added.keys()) {
    TestGroup& group = groups.emplace_back(TestGroup{.name = "opencl-" + version});
    group.labels = added.strings(version);
    group.run = [names = group.labels, api = parse_version(version),
                 removed = table.string_map("removed")](const Bench& bench, const auto& chosen,
                                                        const TestGroup::Report& report) {
      std::vector<std::size_t> required;
      for (const std::size_t test : chosen) {
        const auto removal = removed.find(names[test]);
        if (const auto skip = beyond_environment(api, bench.environment))
          report(test, *skip);
        else if (removal != removed.end() &&
                 parse_version(removal->second) <= bench.environment.api)
          report(test, {Status::skip, fmt::format("OpenCL {} removed it", removal->second)});
        else
          required.push_back(test);
      }
      LinkSearch(names, bench, report).run(required);
    };
  }
  return groups;
}

} // namespace clforge::runner
