#pragma once

#include <map>
#include <string>
#include <string_view>

namespace clforge::compiler {

// Clang's OpenCL headers by name, so that no LLVM need be installed. A NUL follows each text.
std::map<std::string, std::string_view> embedded_headers();

} // namespace clforge::compiler
