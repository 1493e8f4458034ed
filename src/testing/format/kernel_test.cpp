#include "testing/format/kernel_test.hpp"

#include "base/text.hpp"
#include "program/includes.hpp"
#include "program/record.hpp"
#include "support/suggestion.hpp"
#include "support/terminal.hpp"
#include "testing/format/argument.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::runner {
namespace {

// Keys that `[config]` may set for all tests, and a `[test]` for itself.
constexpr std::array launch_keys = {
    "name",       "kernel_name",   "dimensions",       "global_size",
    "local_size", "global_offset", "expect_test_fail", "timeout"};

KeyTable table_with_launch_keys() {
  KeyTable table;
  for (const char* key : launch_keys)
    table[key] = [](const Entry&) {};
  return table;
}

bool is_null(const Entry& entry) {
  return lower(entry.value) == "null";
}

std::vector<std::size_t> sizes_in(const Entry& entry) {
  Words words(entry);
  std::vector<std::size_t> sizes;
  while (!words.at_end() && sizes.size() < 3)
    sizes.push_back(words.take_count("a size"));
  words.expect_end();
  return sizes;
}

// piglit always writes three numbers, and ignores those past `dimensions`.
std::vector<std::size_t> sizes_for(const Entry& entry, std::size_t dimensions) {
  std::vector<std::size_t> sizes = sizes_in(entry);
  if (sizes.size() != dimensions && sizes.size() != 3)
    throw entry.place.error(fmt::format("`{}` has {}, but the launch has {}", entry.key,
                                        counted(sizes.size(), "number"),
                                        counted(dimensions, "dimension")));
  sizes.resize(dimensions);
  if (entry.key != "global_offset" && std::count(sizes.begin(), sizes.end(), 0) > 0)
    throw entry.place.error(fmt::format("`{}` is 0 in one of the launch's {}", entry.key,
                                        counted(dimensions, "dimension")));
  return sizes;
}

// Reads the keys of `launch_keys` from `test`, or else from `config`.
Launch launch_settings(const Section& test, const Section& config) {
  const auto find = [&](const char* key) {
    return test.find(key) ? test.find(key) : config.find(key);
  };
  Launch launch = {test.place};
  if (const Entry* name = find("kernel_name"); name && !is_null(*name))
    launch.kernel = name->value;
  if (const Entry* entry = find("expect_test_fail"))
    launch.expects_mismatch = as_bool(*entry);
  if (const Entry* entry = find("timeout"))
    launch.timeout = as_seconds(*entry);

  const Entry* global = find("global_size");
  std::size_t dimensions = global && sizes_in(*global).size() == 2 ? 2 : 1;
  if (const Entry* entry = find("dimensions"))
    dimensions = 1 + Words(*entry).take_choice("number of dimensions", {"1", "2", "3"});
  launch.global_size =
      global ? sizes_for(*global, dimensions) : std::vector<std::size_t>(dimensions, 1);
  if (global && !find("dimensions") && sizes_in(*global).size() == 3 &&
      (sizes_in(*global)[1] > 1 || sizes_in(*global)[2] > 1))
    launch.note = "only the first number of `global_size` counts, because there is no `dimensions`";
  if (const Entry* entry = find("local_size"))
    launch.local_size =
        is_null(*entry) ? std::vector<std::size_t>() : sizes_for(*entry, dimensions);
  if (const Entry* entry = find("global_offset"); entry && !is_null(*entry))
    launch.global_offset = sizes_for(*entry, dimensions);
  return launch;
}

// piglit starts a relative -I at the working folder. The test's own folder is tried before that.
void add_options(const Entry& entry, const fs::path& test_file, std::vector<std::string>& options) {
  for (const std::string& word : options_at(entry.place, entry.value)) {
    if (word.starts_with("-I") && !word.starts_with("-I/"))
      options.push_back("-I" + (fs::absolute(test_file).parent_path() / word.substr(2)).string());
    options.push_back(word);
  }
}

void add_own_program(const TestFile& file, KernelProgram& program) {
  const fs::path folder = fs::path(file.name).parent_path();
  if (file.program && file.program->is_binary) {
    program.binary = file.program->text;
    program.binary_name = file.name;
  } else if (file.program) {
    program.sources.push_back({file.program->text, file.name, folder, file.program->first_line});
  } else if (!file.is_all_sections() && program.binary_name.empty()) {
    program.sources.push_back({file.text, file.name, folder});
  }
  if (program.sources.empty() == program.binary_name.empty())
    throw file.config.place
        .error(program.sources.empty() ? "the test has no program"
                                       : "the test has both source and a binary")
        .hint("give `program_source_file: FILE`, a `[program source]` section or "
              "`program_binary_file: FILE`");
}

} // namespace

std::vector<std::string> options_at(const Place& place, const std::string& text) {
  try {
    return split_build_options({text});
  } catch (const Error& error) {
    throw place.error(error.message()).because(error.cause()).hint(error.remedy());
  }
}

bool is_standard_option(const std::string& word) {
  return word.starts_with("-cl-std");
}

std::vector<std::string> KernelProgram::options_after(std::vector<std::string> project,
                                                      std::optional<int> language) const {
  if (language_min != 0 || language_max != 0 ||
      std::any_of(options.begin(), options.end(), is_standard_option))
    std::erase_if(project, is_standard_option);
  project.insert(project.end(), options.begin(), options.end());
  if (language && std::none_of(project.begin(), project.end(), is_standard_option))
    project.push_back("-cl-std=CL" + version_text(*language));
  return project;
}

const protocol::Signature& find_kernel(const std::vector<protocol::Signature>& kernels,
                                       const std::string& name, const Place& place) {
  if (name.empty() && kernels.size() == 1)
    return kernels.front();
  const auto found =
      std::find_if(kernels.begin(), kernels.end(),
                   [&](const protocol::Signature& kernel) { return kernel.name == name; });
  if (found != kernels.end())
    return *found;
  std::vector<std::string> names;
  names.reserve(kernels.size());
  for (const protocol::Signature& kernel : kernels)
    names.push_back(kernel.name);
  throw place
      .error(name.empty() ? fmt::format("the test needs `kernel_name`, because the program has {}",
                                        counted(kernels.size(), "kernel"))
                          : fmt::format("the program has no kernel `{}`", name))
      .hint(suggestion(name, names));
}

KernelProgram parse_kernel_program(const TestFile& file) {
  KernelProgram program;
  const auto named_file = [&](const Entry& entry) {
    return fs::path(display_path(file_beside(file.path, entry.value, entry)));
  };
  KeyTable table = table_with_launch_keys();
  program.requirements.add_keys(table);
  program.expectation.add_keys(table);
  table["kind"] = [](const Entry&) {};
  table["clc_version_min"] = [&](const Entry& entry) { program.language_min = as_version(entry); };
  table["clc_version_max"] = [&](const Entry& entry) { program.language_max = as_version(entry); };
  table["build_options"] = [&](const Entry& entry) {
    add_options(entry, file.path, program.options);
  };
  table["program_source_file"] = [&](const Entry& entry) {
    program.sources.push_back(read_source(named_file(entry)));
  };
  table["program_binary_file"] = [&](const Entry& entry) {
    program.binary_name = named_file(entry);
    program.binary = read_file(program.binary_name, max_binary_size);
  };
  read_keys(file.config, table);
  add_own_program(file, program);

  if (const Entry* name = file.config.find("kernel_name"); name && !is_null(*name)) {
    program.kernel = name->value;
    program.kernel_place = name->place;
  }
  if (const Entry* entry = file.config.find("timeout"))
    program.timeout = as_seconds(*entry);
  if (program.language_max != 0 && program.language_max < program.language_min)
    throw file.config.find("clc_version_max")
        ->place.error("`clc_version_max` is below `clc_version_min`");
  if (program.expectation.must_fail && !file.tests.empty())
    throw file.tests.front().place.error("a program that must fail to build can have no `[test]`");
  return program;
}

Launch parse_launch(const TestFile& file, std::size_t test) {
  const Section& section = file.tests.at(test);
  std::vector<LaunchArgument> arguments;
  std::size_t inputs = 0;
  KeyTable table = table_with_launch_keys();
  table["arg_in"] = [&](const Entry& entry) {
    arguments.push_back(parse_argument(entry, file.path, inputs++));
  };
  table["arg_out"] = [&](const Entry& entry) {
    arguments.push_back(parse_argument(entry, file.path, 0));
  };
  read_keys(section, table);
  Launch launch = launch_settings(section, file.config);
  launch.arguments = std::move(arguments);
  return launch;
}

KernelTests parse_kernel_tests(TestFile file) {
  KernelTests tests = {parse_kernel_program(file), file.tests.size()};
  tests.launch = [file = std::move(file)](std::size_t index, const auto& /*kernels*/) {
    return parse_launch(file, index);
  };
  return tests;
}

} // namespace clforge::runner
