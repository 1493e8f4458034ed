#pragma once

// What `clforge-agent look SIZE PATTERN...` prints about a machine's files. It changes none.

#include "base/files.hpp"

#include <vector>

namespace clforge::protocol {

struct FileFacts {
  fs::path path;
  fs::path real; // Without links; empty if it is a link that leads nowhere.
  bool is_folder = false;
  bool is_writable = false;
  std::string group;   // The group that may read and write it, if any.
  std::string refusal; // Why it cannot be opened for reading. Not tried if SIZE is 0.
  std::string start;   // A regular file's first SIZE bytes.
};

std::string encode_facts(const std::vector<FileFacts>& files);
std::vector<FileFacts> decode_facts(std::string_view bytes);

} // namespace clforge::protocol
