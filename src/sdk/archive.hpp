#pragma once

#include "base/files.hpp"

namespace clforge::sdk {

// Fetches a URL into `file` with the user's curl.
void download(const std::string& url, const fs::path& file);

std::string sha256_of(const fs::path& file);

// Unpacks a tar archive as the new folder `folder`, without the one top folder that it may have.
// Throws if a member's path leaves the archive's folder. `scratch` is an empty folder nearby, and
// `name` is for messages.
void extract(const fs::path& archive, const fs::path& folder, const fs::path& scratch,
             std::string_view name);

} // namespace clforge::sdk
