#pragma once

namespace llvm {
class Function;
}

namespace clforge::device::jit::debug {

// Makes Clang's debug information for NVPTX fit the host's gdb. Call it in the place of stripping
// that, before `local` variables are moved.
void keep_debug_info(llvm::Function& kernel);

} // namespace clforge::device::jit::debug
