#pragma once

#include "base/text.hpp"
#include "harness/sandbox.hpp"

namespace clforge::test {

// A sandbox for `clforge sdk`, in which the recipes' own addresses lead to an empty folder.
class SdkBox : public Sandbox {
public:
  SdkBox();

  fs::path store() const { return home() / "data/clforge/store-v1"; }
  // Where `https://github.com/` leads.
  fs::path mirror() const { return home() / "mirror"; }

  Command sdk_command(std::vector<std::string> arguments) const;
  RunResult sdk(std::vector<std::string> arguments) const;
  // The output of a command that must succeed.
  std::string sdk_ok(std::vector<std::string> arguments) const;
  std::string shell(const std::string& script) const;

  // Writes `clforge.toml`, after its `format` line.
  void manifest(const std::string& tables) const;

  // Commits a file `word` in the repository `folder`, which is made if need be. Returns the commit.
  std::string commit(const std::string& folder, const std::string& word) const;

  // What the SDK's `greet` prints.
  std::string greeting() const;
};

// The table of a component whose program `greet` prints the file `word` of its source.
std::string greeter(const std::string& source_keys);

// The components that an install says it built, sorted.
std::vector<std::string> built_by(const RunResult& result);

// Waits up to a minute for a file to appear.
bool appears(const fs::path& file);

} // namespace clforge::test
