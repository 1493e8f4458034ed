#pragma once

#include "base/files.hpp"

#include <vector>

namespace clforge {

struct Artifact {
  std::string name; // Of its CMake target.
  fs::path file;
  fs::path work_folder; // CMAKE_CURRENT_BINARY_DIR where it is defined.

  // The real paths of the copies that `clforge_add_kernels` has made for it.
  std::vector<fs::path> kernels() const;
};

// What a CMake build tree makes, as CMake's file API tells it. Paths are absolute.
struct CMakeModel {
  fs::path folder;
  std::vector<Artifact> programs;
  std::vector<Artifact> libraries; // The project's own shared libraries and modules.
  std::vector<fs::path> includes;  // Of all targets, each once.
  std::vector<std::string> defines;
  bool checks_kernels = false; // It calls `clforge_add_kernels` with MANIFEST.

  // Has CMake write the model whenever it next configures this folder.
  static void request_in(const fs::path& folder);
  static bool is_in(const fs::path& folder);
  static CMakeModel read(const fs::path& folder);

  // The folders that the compilers search by themselves.
  std::vector<fs::path> compiler_includes() const;
};

} // namespace clforge
