#pragma once

// PTX takes an image or a sampler by the name of a kernel's parameter or of a constant, and never
// in a register. These steps give ptx/images.cl those names, in the form that NVIDIA's own compiler
// writes.

#include <string>

namespace llvm {
class Module;
}

namespace clforge::compiler {

// Whether any kernel has an image or a sampler among its parameters.
bool takes_images(const llvm::Module& module);

// Before inlining: makes each constant sampler a number, and marks all functions to be inlined.
void expose_image_uses(llvm::Module& module);

// After it: puts the names into the instructions. Throws where the choice is made at run time.
void name_image_operands(llvm::Module& module);

// Gives the parameters in the module's PTX their types.
std::string declare_image_parameters(std::string ptx, const llvm::Module& module);

} // namespace clforge::compiler
