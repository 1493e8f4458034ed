#pragma once

#include "harness/sandbox.hpp"

namespace clforge::test {

// The results of `clforge test --json`.
struct Report : RunResult {
  struct Entry {
    std::string name;
    std::string environment;
    std::string status;
    std::string message;
  };
  std::vector<Entry> entries;
  // By environment, its headers and libraries, one a line.
  std::map<std::string, std::string> files_used;

  // The names of the results with this status.
  std::vector<std::string> with(std::string_view status) const;
  // "STATUS: MESSAGE", or "absent".
  std::string of(std::string_view name, std::string_view environment = "") const;
};

// A project whose environments are made of altered copies of the system's OpenCL.
class Project : public Sandbox {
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

// The library of Debian's Oclgrind that a loader can load.
std::string oclgrind_driver();

} // namespace clforge::test
