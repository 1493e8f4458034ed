#pragma once

#include "device/jit/object.hpp"

namespace llvm {
class Function;
}

namespace clforge::device::jit {

// Marks each innermost loop over a local id whose turns may run side by side.
inline constexpr const char* work_item_loop_hint = "clforge.work_items";

// Makes an entry function that runs one work-item run the whole work-group.
//
// The code is cut at its barriers. A region is all that can run from one cut to the next; each gets
// its own loops over the local ids, which LLVM can then vectorise. A value that outlives its region
// is kept once if it is uniform, computed again if that is cheap, and else kept for each work-item.
//
// In checked code, the checker is told of each barrier once, where its region starts.
//
// Returns false, with nothing changed, unless every barrier is one of the work-group, in this very
// function, and surely reached by all work-items together, and all their private memory fits in one
// frame.
bool add_group_loops(llvm::Function& entry, const Shape& shape, bool is_checked);

} // namespace clforge::device::jit
