#pragma once

#include "testing/format/build_expectation.hpp"
#include "testing/format/requirements.hpp"
#include "testing/launch.hpp"

namespace clforge::runner {

// The `[config]` of a kernel test, in piglit's format with clforge's additions.
struct KernelProgram {
  std::vector<Source> sources;
  std::string binary; // Without sources.
  std::string binary_name;
  std::vector<std::string> options; // Words, as `split_build_options` gives them.
  int language_min = 0;
  int language_max = 0; // 0 for no limit.
  Requirements requirements;
  BuildExpectation expectation;
  std::string kernel;
  Place kernel_place; // Where that is named.
  std::optional<Seconds> timeout;

  // A project's options and then its own, with a -cl-std of `language` if neither decides that. Its
  // own version wins over the project's, because a driver may refuse to be given two.
  std::vector<std::string> options_after(std::vector<std::string> project,
                                         std::optional<int> language) const;
};

// A file's program and launches, in whatever format.
struct KernelTests {
  KernelProgram program;
  std::size_t launch_count = 0;
  // Throws, with the line, if that launch is malformed.
  std::function<Launch(std::size_t index, const std::vector<protocol::Signature>& kernels)> launch;
};

// The control for a build that must fail.
inline constexpr const char* empty_kernel = "kernel void empty(global int* out) { *out = 0; }\n";

bool is_standard_option(const std::string& word);

// Throws, with the line, unless the program has that kernel. An empty name means its only one.
const protocol::Signature& find_kernel(const std::vector<protocol::Signature>& kernels,
                                       const std::string& name, const Place& place);

// `split_build_options`, with the line in its errors.
std::vector<std::string> options_at(const Place& place, const std::string& text);

// These throw, with the line, for anything malformed.
KernelProgram parse_kernel_program(const TestFile& file);
Launch parse_launch(const TestFile& file, std::size_t test);
KernelTests parse_kernel_tests(TestFile file);

} // namespace clforge::runner
