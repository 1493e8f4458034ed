#pragma once

#include "cli/command_line.hpp"
#include "compiler/checker.hpp"
#include "project/manifest.hpp"

namespace clforge::cli {

// The options that `check` and `compile` share.
struct CheckOptions {
  std::vector<fs::path> files;
  std::vector<std::string> includes;
  std::vector<std::string> defines;
  std::string standard;
  std::vector<std::string> option_strings;
  std::vector<std::string> after_c; // `-cl-mad-enable` parses as `-c` with a value.
  std::vector<std::string> after_w;
  bool no_warnings = false;
  bool debug_info = false;
  std::vector<std::string> profiles;
  std::vector<std::string> allowed;
  bool strict = false;
  bool no_cache = false;
  bool no_manifest = false;

  void add_to(Subcommand& command);

  std::optional<Manifest> manifest() const;
  // The manifest's settings, and then those of the command line.
  compiler::CheckSettings settings(const std::optional<Manifest>& manifest) const;
  bool fails(const std::vector<Finding>& findings) const;
};

} // namespace clforge::cli
