#pragma once

#include "base/files.hpp"
#include "support/finding.hpp"

#include <optional>

namespace clforge::sanitize {

// Findings that the user has chosen to live with. docs/sanitize.md describes the file.
class Suppressions {
public:
  // Adds a file's rules. Throws, with the line, for anything malformed.
  void read(const fs::path& file);

  bool covers(const Finding& finding);

  // "FILE:LINE: ..." for each rule that has covered nothing.
  std::vector<std::string> unused() const;

private:
  struct Rule {
    std::string kind;
    std::optional<std::string> file;
    std::optional<std::int64_t> line;
    std::optional<std::string> function;
    std::optional<std::string> message;
    std::string notice;
    bool was_used = false;

    bool covers(const Finding& finding) const;
  };

  std::vector<Rule> rules_;
};

} // namespace clforge::sanitize
