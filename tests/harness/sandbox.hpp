#pragma once

#include "base/temp_folder.hpp"
#include "support/run.hpp"

#include <clforge/error.hpp>

#include <gmock/gmock.h>

namespace clforge::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

fs::path source_folder();
fs::path build_folder();

// The files of an installed Debian package whose paths end in `suffix`. Throws if there are none,
// because a missing corpus is a failure.
std::vector<fs::path> package_files(const std::string& package, std::string_view suffix);

// What `action` throws, as text. It is a failure if it throws nothing.
std::string error_of(const std::function<void()>& action);

// A working folder with a space and an accent in its name, and caches of its own.
class Sandbox {
public:
  Sandbox();

  const fs::path& folder() const { return folder_; }
  // Beside the working folder, with a plain name. Holds `cache` and `data`, the XDG folders.
  const fs::path& home() const { return root_.path(); }

  // Writes a file below the working folder, making its parents, and returns its whole path.
  fs::path write(const fs::path& name, std::string_view content) const;

  Command command(std::vector<std::string> words) const;
  RunResult run(std::vector<std::string> words) const;
  // Runs the command that was just built.
  RunResult clforge(std::vector<std::string> arguments) const;

  Variables variables;

private:
  TempFolder root_;
  fs::path folder_;
};

// EXPECT_THAT(result, Exits(1)) shows both streams when it fails.
testing::Matcher<const RunResult&> Exits(int code); // NOLINT(readability-identifier-naming)

} // namespace clforge::test

namespace clforge {
std::ostream& operator<<(std::ostream& out, const RunResult& result);
}
