#pragma once

// Programs as LLVM bitcode for `nvptx64--`, as Clang emitted it and with no builtin linked.

#include "compiler/request.hpp"
#include "device/jit/kernel.hpp"

#include <optional>

namespace clforge::device::jit {

// The most private memory of one work-item. Code generators address a frame with 32 bits.
inline constexpr std::size_t max_private_bytes = std::size_t{1} << 30;

// What an executable has in place of a kernel's name for the code that defines its program-scope
// variables and runs their constructors.
inline constexpr const char* initializer_name = "clforge.initialize";

struct Bitcode {
  std::string bytes;
  // The rest is known of executables alone.
  std::vector<Signature> signatures;
  std::size_t variable_bytes = 0; // Of the program-scope variables that kernels can write.
  bool has_initializer = false;
};

// An executable is checked: every kernel in it can be made into native code, within the limit.
struct Executable {
  std::size_t max_local_bytes = 0;
};

// These two are empty if they added an error to `findings`. The first throws compiler::OptionError.
std::optional<Bitcode> compile_source(const compiler::Request& request,
                                      std::optional<Executable> executable,
                                      std::vector<Finding>& findings);
std::optional<Bitcode> link_bitcode(const std::vector<std::string_view>& inputs,
                                    std::optional<Executable> executable,
                                    std::vector<Finding>& findings);

// Finds again what is known of a program's bytes. Throws if they are not bitcode, or if this run
// needs their sources and they have none.
Bitcode read_bitcode(std::string bytes, bool is_executable);

} // namespace clforge::device::jit
