#pragma once

// A program that is checked or debugged carries the texts of its files in its module, so that they
// come along through links and binaries. Its debug information names each file by an absolute path
// with no directory, or by what a `#line` mark says if there is no such file.

#include "compiler/request.hpp"

namespace llvm {
class Module;
}

namespace clforge::device::jit {

// For a module with debug information that was compiled from `request`.
void embed_sources(llvm::Module& module, const compiler::Request& request);

bool has_sources(const llvm::Module& module);

// Names each file as `home_of` does, and hands its text to the device's reports.
void name_sources(llvm::Module& module);

} // namespace clforge::device::jit
