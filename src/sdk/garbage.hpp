#pragma once

#include "sdk/store.hpp"

namespace clforge::sdk {

struct Garbage {
  std::vector<fs::path> paths;
  std::uint64_t bytes = 0;
};

// Deletes what no SDK uses. It keeps each SDK's current generation and the one before, with their
// builds, downloads and logs. An SDK goes once its project's manifest is gone.
Garbage collect_garbage(const Store& store, bool dry_run);

} // namespace clforge::sdk
