#pragma once

#include "base/files.hpp"

namespace clforge {

// Finds an application's kernel file: in the folders of CLFORGE_KERNEL_PATH, beside the executable,
// and last in the working folder, so that where it is started does not change what it runs. A path
// that starts with `./` or `../` tries the working folder first. Throws, naming each place.
fs::path find_kernel_file(const fs::path& path);

} // namespace clforge
