#pragma once

#include "base/temp_folder.hpp"
#include "program/build_flags.hpp"

#include <clforge/program.hpp>

namespace clforge {

// A build in which the driver follows the includes itself, for sources that cannot be inlined.
//
// Drivers refuse `-I` with spaces or quotes, so each folder is mirrored by a link in a new
// temporary folder. A link, unlike a copy, also holds whatever a computed include may name. The
// path is new for each build, which keeps a driver's own cache from missing an edited header.
class PlainPaths {
public:
  PlainPaths(const std::vector<Source>& sources, const BuildFlags& flags);

  const std::string& text() const { return text_; }
  const std::string& options() const { return options_; }
  // A driver's log with the user's paths for the links.
  std::string restore_paths(std::string log) const;

private:
  fs::path link_to(const fs::path& folder);

  TempFolder root_;
  std::vector<fs::path> folders_; // Link N points at folder N.
  std::string text_;
  std::string options_;
};

} // namespace clforge
