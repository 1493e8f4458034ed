#pragma once

// OpenCL C's built-in functions, for modules that the front end made for `nvptx64--`.
// Thread-safe, given a context to each thread.

#include <charconv>
#include <string>
#include <string_view>
#include <vector>

namespace llvm {
class Module;
}

namespace clforge::device::builtins {

// Whether `link` can supply the function with this symbol name.
bool provides(std::string_view symbol);

// Defines each builtin that the module calls, with internal linkage, and rewrites calls of
// `printf`. What then stays undefined is LLVM's generic intrinsics, the JIT's functions in abi.h,
// and native functions. Nothing that it adds is specific to NVPTX.
void link(llvm::Module& module);

// `link` inlines nothing, so each call in the source is still a call of a function with Clang's
// name for it, and each function that `link` adds has this string attribute. Its value tells a
// checker what the function's memory accesses mean; docs/device-builtins.md lists the values.
inline constexpr const char* family_attribute = "clforge-builtin";

// The name in the source, which all overloads share: "vload4" for "_Z6vload4mPKf".
inline std::string_view plain_name(std::string_view symbol) {
  if (!symbol.starts_with("_Z"))
    return symbol;
  std::size_t length = 0;
  const char* name = std::from_chars(symbol.data() + 2, symbol.data() + symbol.size(), length).ptr;
  return length != 0 ? symbol.substr(name - symbol.data(), length) : symbol;
}

// The address of a native function that linked builtins call, or null.
void* native_function(std::string_view symbol);

// The extensions and OpenCL C 3.0 features whose builtins are all here.
const std::vector<std::string>& extensions();
const std::vector<std::string>& features();

} // namespace clforge::device::builtins
