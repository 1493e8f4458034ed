#pragma once

#include "compiler/checker.hpp"
#include "target/environment.hpp"

namespace clforge::compiler {

struct OutputSettings {
  std::string emit;                 // A form of `Job`, or "source", "binary" or "bundle".
  std::vector<std::string> forms;   // A bundle's: "source", "spirv", "ptx" and "binary".
  std::vector<std::string> devices; // Selectors, for driver binaries.
  Environment environment;          // Whose drivers make them, or else whose offline compiler.
};

struct Compiled {
  std::vector<Finding> findings;
  std::vector<Dependency> dependencies;
  std::string bytes; // To be used only if there is no error.

  bool ok() const { return count_of(findings, Severity::error) == 0; }
};

// Checks the files, which make one program, for all profiles, and compiles them for the first.
Compiled compile_program(const std::vector<Input>& inputs, CheckSettings settings,
                         OutputSettings output);

// A rule in Make's syntax, as Ninja and CMake read it too.
std::string depfile_text(const fs::path& target, const std::vector<Dependency>& dependencies);

// A C and C++ header that defines the array `NAME`, with a NUL after the bytes, and `NAME_size`.
std::string embedding_header(const std::string& name, std::string_view bytes);

} // namespace clforge::compiler
