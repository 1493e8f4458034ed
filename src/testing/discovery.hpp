#pragma once

#include "testing/test_group.hpp"

namespace clforge::runner {

// What a project gives the kernel tests that lie in its folder.
struct ProjectOptions {
  fs::path folder;
  std::vector<std::string> kernel_options;

  // Those, or none for a file outside the folder.
  std::vector<std::string> for_file(const fs::path& file) const;
};

// The tests in these files, and below these folders, sorted by path. It passes over hidden folders
// and build folders. A malformed file is a test that fails; a path that is not there throws.
// A `.sim` file is a test only if it is named.
//
// A group holds only its labels and reads its file again to run, so memory does not grow with the
// size of the files.
std::vector<TestGroup> discover_tests(const std::vector<fs::path>& paths,
                                      const ProjectOptions& project = {});

} // namespace clforge::runner
