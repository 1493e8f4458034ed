#pragma once

#include "base/files.hpp"

#include <optional>
#include <vector>

namespace clforge {
class TomlTable;
}

namespace clforge::sdk {

// Where a component's code comes from, as the user or the recipe asked for it.
struct Source {
  enum class Kind { git, archive, folder };

  Kind kind = Kind::git;
  // An address, or a path as it was written: a relative one starts at the project's folder.
  std::string location;
  // For git `tag`, `branch`, `commit`, `ref` (a tag or a branch), or empty for HEAD. For an archive
  // `sha256`, or empty to trust what is first seen.
  std::string selector;
  std::string value;

  // "git+ADDRESS#tag=v1", "archive+ADDRESS#sha256=..." or "path+FOLDER".
  std::string text() const;

  // Reads what `text` writes. The kind may be left out, and is then told from the location: a
  // relative path starts at `base`. Git's selector may be left out too, as in `ADDRESS#main`.
  static Source parse(std::string_view text, const fs::path& base);

  // Reads the source keys of a recipe, over those of the recipe that it changes.
  static std::optional<Source> read(const TomlTable& table, std::optional<Source> inherited);

  bool operator==(const Source&) const = default;
};

// What a source was found to hold.
struct Pin {
  std::string source;   // The `Source::text` that this answers.
  std::string revision; // A commit, an archive's SHA-256, or a hash of a folder's content.
  std::string tag;      // If the commit came from one. `update` may move it past the source's.

  // "v6.0 (952bc559f790)", or the short revision alone.
  std::string version() const;

  bool operator==(const Pin&) const = default;
};

// Whether `location` is a URL or git's `host:path`. A `file://` URL is not.
bool is_remote(std::string_view location);

// The file that a location which is not remote names.
fs::path local_path(std::string_view location, const fs::path& base);

// Whether `text` is a whole git commit or SHA-256, in lower case.
bool is_digest(std::string_view text);

// Rewrites the start of addresses, for networks that cannot reach upstream.
class Mirrors {
public:
  Mirrors() = default;
  // Each rule is `PREFIX=REPLACEMENT`.
  explicit Mirrors(const std::vector<std::string>& rules);

  // By the longest prefix that matches and, of equal ones, the last.
  std::string apply(const std::string& location) const;

private:
  std::vector<std::pair<std::string, std::string>> rules_;
};

} // namespace clforge::sdk
