#pragma once

// Keeps objects that were slow to make, in `kernels/` of the user's cache. The key covers the
// processor and this very build of the device, since objects hold its builtins and know its
// layouts. Nothing here throws for a disk that is full or read-only.

#include "device/jit/object.hpp"

namespace clforge::device::jit {

std::optional<Object> find_object(const Recipe& recipe);

// `make_object`, and stores the result if that took long.
Object make_and_store_object(const Recipe& recipe);

} // namespace clforge::device::jit
