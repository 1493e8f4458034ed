#pragma once

#include "base/files.hpp"

#include <clforge/error.hpp>

#include <optional>
#include <vector>

namespace clforge::runner {

// A line of a test file, for messages.
struct Place {
  std::string file;
  unsigned line = 0;

  // "FILE:LINE: message".
  Error error(std::string_view message) const;
};

// `key: value`, without its comment and with continued lines joined. The key is in lower case.
struct Entry {
  std::string key;
  std::string value;
  Place place;
};

struct Section {
  Place place;
  std::vector<Entry> entries;

  // The last entry with this key, or null.
  const Entry* find(std::string_view key) const;
};

// The `[config]` and `[test]` sections of a file, with their keys not yet understood.
struct TestFile {
  struct Embedded {
    std::string text;
    unsigned first_line = 0;
    bool is_binary = false;
  };

  fs::path path;
  std::string name; // As the user would type it.
  std::string text; // All of the file.
  Section config;
  std::vector<Section> tests;
  std::optional<Embedded> program; // `[program source]` or `[program binary]`.

  // A `.program_test` file is sections throughout; any other has them in a comment.
  bool is_all_sections() const;
  // One for each `[test]`, none twice: its `name`, or else its kernel's, or else its number. A file
  // without any is one test, with an empty label.
  std::vector<std::string> labels() const;
};

// Whether a file's bytes have a `/*! [config] ... !*/` comment, in whatever encoding.
bool has_test_comment(std::string_view bytes);

bool is_program_test(const fs::path& path);

// Throws, with the line, for text that is not sections of entries.
TestFile parse_test_file(const fs::path& path, std::string bytes);

} // namespace clforge::runner
