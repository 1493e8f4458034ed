#pragma once

#include "testing/format/build_expectation.hpp"
#include "testing/format/requirements.hpp"

namespace clforge::runner {

// How to build one C or C++ program.
struct HostSources {
  std::vector<fs::path> files; // The test's own first.
  fs::path folder;             // Where relative paths in the options start.
  std::string language;        // "c" or "c++"; empty goes by each file's extension.
  std::string standard;
  std::optional<int> api; // Unset for the environment's; 0 defines no version.
  std::vector<std::string> compile_options;
  std::vector<std::string> link_options;
};

// A header, link or program test: a file's `[config]` with one `[test]` laid over it.
struct HostTest {
  HostSources sources;
  BuildExpectation expectation;
  Requirements requirements;
  std::vector<std::string> arguments;
  int exit_status = 0;
  std::optional<Seconds> timeout;
};

// Throws, with the line, for anything malformed. `test` is ignored if the file has no `[test]`.
HostTest parse_host_test(const TestFile& file, std::string_view kind, std::size_t test);

} // namespace clforge::runner
