#pragma once

#include "base/files.hpp"

namespace clforge {

// `clforge/` under XDG_CACHE_HOME or ~/.cache. It may not exist yet. Throws if neither is known.
fs::path cache_folder();

// The same under XDG_DATA_HOME or ~/.local/share.
fs::path data_folder();

} // namespace clforge
