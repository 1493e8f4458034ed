#pragma once

// A pointer parameter that a function gets and the source does not show. It comes after all others.

namespace llvm {
class CallInst;
class Function;
class Instruction;
class Module;
class Type;
class Value;
} // namespace llvm

namespace clforge::compiler {

// Moves a function's body to a new one with one more pointer, which all calls now name. They still
// have the old arguments.
llvm::Function& with_pointer(llvm::Function& function, llvm::Type* result);

// Adds a call like `instruction`, with one more argument.
llvm::CallInst* call_with(llvm::Instruction& instruction, llvm::Value* pointer);

// Makes functions return structs through a pointer. For NVPTX, Clang returns them as LLVM values,
// which lose those bytes of a union that are padding in one member, and take seconds to compile if
// they hold an array.
void return_in_memory(llvm::Module& module);

} // namespace clforge::compiler
