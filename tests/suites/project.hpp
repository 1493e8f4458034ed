#pragma once

#include "harness/drivers.hpp"

namespace clforge::test {

struct Report : TestRun {
  // The headers and libraries that an environment used, one a line.
  std::string files_used(std::string_view environment) const;

  // The names of the results with this status.
  std::vector<std::string> with(std::string_view status) const;
  // "STATUS: MESSAGE", or "absent".
  std::string of(std::string_view name, std::string_view environment = "") const;
};

// A project whose environments are made of altered copies of the system's OpenCL.
class Project : public DriverSandbox {
public:
  void add_environment(const std::string& name, const std::string& keys);
  // Copies the system's headers to FOLDER/CL.
  void copy_headers(const std::string& folder) const;
  // Replaces text in a file. Throws if it is not there.
  void edit(const std::string& file, std::string_view from, std::string_view to) const;
  // Builds a shared library from a C file. Its soname is its file's name.
  void build_library(const std::string& name, const fs::path& source) const;

  Report test(std::vector<std::string> arguments) const;

private:
  std::string manifest_ = "format = 1\n";
};

} // namespace clforge::test
