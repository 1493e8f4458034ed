#include "testing/discovery.hpp"

#include "base/text.hpp"
#include "support/folder_walk.hpp"
#include "support/terminal.hpp"
#include "testing/format/simulation.hpp"
#include "testing/host/runner.hpp"
#include "testing/kernel/compile_test.hpp"
#include "testing/kernel/runner.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

bool has_extension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
  return std::count(extensions.begin(), extensions.end(), lower(path.extension().native())) > 0;
}

bool is_host_file(const fs::path& path) {
  return has_extension(path, {".c", ".cc", ".cpp", ".cxx", ".c++"});
}

bool may_be_test(const fs::path& path) {
  return is_host_file(path) ||
         has_extension(path, {".cl", ".clc", ".clcpp", ".ocl", ".program_test"});
}

std::string kind_of(const TestFile& file) {
  static const std::vector<std::string> kinds = {"kernel", "header", "link", "program", "compile"};
  if (const Entry* entry = file.config.find("kind"))
    return kinds[Words(*entry).take_choice("kind of test", kinds)];
  if (is_host_file(file.path) && !has_extension(file.path.stem(), {".cl"}))
    throw file.config.place.error("a test in a C or C++ file must say its kind")
        .hint("add `kind: header`, `kind: link` or `kind: program`");
  return "kernel";
}

void run_host_tests(const TestFile& file, const std::string& kind, const Bench& bench,
                    const std::vector<std::size_t>& chosen, const TestGroup::Report& report) {
  const auto run = kind == "header" ? run_header_test
                   : kind == "link" ? run_link_test
                                    : run_program_test;
  for (const std::size_t test : chosen)
    report(test, parse_and_run([&] { return parse_host_test(file, kind, test); },
                               [&](const HostTest& parsed) { return run(parsed, bench); }));
}

std::optional<TestGroup> group_of(const fs::path& path, const ProjectOptions& project) {
  TestGroup group = {display_path(path), fs::absolute(path).lexically_normal(), "malformed", {""}};
  const std::vector<std::string> options = project.for_file(path);
  if (is_simulation(path)) {
    group.kind = "kernel";
    group.needs_device = true;
    group.run = [path, options](const auto&... job) {
      run_kernel_tests(parse_simulation(path), options, job...);
    };
    return group;
  }
  try {
    std::string bytes = read_file_start(path, max_text_size + 1);
    if (!is_program_test(path) && !has_test_comment(bytes))
      return std::nullopt;
    if (bytes.size() > max_text_size)
      throw Error(
          fmt::format("`{}` is larger than the limit of {}", group.name, size_text(max_text_size)))
          .hint("move its data to a file, with `file NAME.npy`");
    const TestFile file = parse_test_file(path, std::move(bytes));
    group.kind = kind_of(file);
    group.labels = file.labels();
  } catch (const Error& error) {
    group.run = [error](auto&&...) { throw Error(error); };
    return group;
  }

  group.needs_device = group.kind == "kernel" || group.kind == "program";
  group.weight = group.labels.size();
  group.run = [path, kind = group.kind, count = group.labels.size(),
               options](const Bench& bench, const std::vector<std::size_t>& chosen,
                        const TestGroup::Report& report) {
    TestFile file = parse_test_file(path, read_file(path));
    if (std::max<std::size_t>(file.tests.size(), 1) != count)
      throw Error(fmt::format("`{}` changed during the run", file.name));
    if (kind == "kernel")
      run_kernel_tests(parse_kernel_tests(std::move(file)), options, bench, chosen, report);
    else if (kind == "compile")
      report(0, run_compile_test(file, options, bench));
    else
      run_host_tests(file, kind, bench, chosen, report);
  };
  return group;
}

} // namespace

std::vector<std::string> ProjectOptions::for_file(const fs::path& file) const {
  return !folder.empty() && is_within(fs::absolute(file), folder) ? kernel_options
                                                                  : std::vector<std::string>();
}

std::vector<TestGroup> discover_tests(const std::vector<fs::path>& paths,
                                      const ProjectOptions& project) {
  std::map<std::string, TestGroup> found;
  FolderWalk walk;
  for (const fs::path& path : paths) {
    std::vector<fs::path> files;
    if (is_folder(path))
      walk.visit(path, [&](const fs::path& file) {
        if (may_be_test(file))
          files.push_back(file);
      });
    else if (is_file(path))
      files = {path};
    else
      throw Error(fmt::format("cannot read `{}`", path.native()))
          .because(fs::exists(path) ? "it is no regular file" : "No such file or directory");
    for (const fs::path& file : files) {
      if (auto group = group_of(file, project))
        found.try_emplace(std::string(group->id), std::move(*group));
      else if (file == path)
        print_warning(fmt::format("`{}` is no test: it has no `/*! [config] ... !*/` comment",
                                  path.native()));
    }
  }
  std::vector<TestGroup> groups;
  groups.reserve(found.size());
  for (auto& entry : found)
    groups.push_back(std::move(entry.second));
  return groups;
}

} // namespace clforge::runner
