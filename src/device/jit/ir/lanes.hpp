#pragma once

// Runs the turns of a loop from `add_group_loops` in the lanes of vectors, as a GPU would.
//
// LLVM's vectoriser takes only innermost loops, and runs both sides of every branch. This takes the
// others: kernels with loops of their own, and those with long, rarely taken paths, as math
// functions have. Blocks run in order under a mask, each only if some lane wants it.
//
// The function must have no `switch`, and its loops must be in LLVM's simplified and closed forms.

#include "device/jit/object.hpp"

namespace llvm {
class Function;
}

namespace clforge::device::jit {

// Whether some loop would be faster so, once its own vectors were taken apart into scalars.
bool gains_from_lanes(llvm::Function& entry, const Shape& shape);

// Rewrites each such loop that is all scalars.
void use_lanes(llvm::Function& entry, const Shape& shape);

} // namespace clforge::device::jit
