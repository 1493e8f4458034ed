#pragma once

#include "base/files.hpp"

namespace clforge {

// Text that changes whenever a file is written or replaced, even by a tool that puts its old
// modification time back. Empty if there is no such file.
std::string file_stamp(const fs::path& file);

} // namespace clforge
