#pragma once

#include "support/toml_table.hpp"

namespace clforge {

// A project's `clforge.toml`. Paths are absolute.
struct Manifest {
  struct Kernels {
    std::vector<fs::path> files; // Files, folders or glob patterns.
    std::string standard;        // As for -cl-std=, or empty.
    std::vector<fs::path> includes;
    std::vector<std::string> defines;
    std::vector<std::string> profiles;

    // `standard`, `includes` and `defines` as options of clBuildProgram, one word each.
    std::vector<std::string> build_options() const;
  };
  struct Tests {
    std::vector<fs::path> paths;
    std::vector<fs::path> expected_failures;
  };

  fs::path file;
  std::string name;
  Kernels kernels;
  Tests tests;
  // Tables that the code for each feature reads.
  TomlTable sdk;
  TomlTable environments;
  TomlTable deploy;

  fs::path folder() const { return file.parent_path(); }

  static Manifest read(const fs::path& file);
  // The manifest in `folder` or the nearest folder above it.
  static std::optional<Manifest> find(const fs::path& folder = fs::current_path());
};

} // namespace clforge
