#pragma once

#include "base/files.hpp"

#include <nlohmann/json_fwd.hpp>

namespace clforge {

// JSON as clforge writes it: indented, with a final newline, and with U+FFFD for bytes that are no
// UTF-8, which driver logs and file names may hold.
std::string json_text(const nlohmann::json& value);

// `bytes` with U+FFFD for each sequence that is no UTF-8.
std::string as_utf8(std::string_view bytes);

// Throws, with the file's name and line, if it is no JSON or nests deeper than 64 levels.
nlohmann::json read_json_file(const fs::path& path);

} // namespace clforge
