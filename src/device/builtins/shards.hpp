#pragma once

#include <string_view>

namespace clforge::device::builtins {

// The embedded bitcode module that defines a symbol. Empty if none does.
std::string_view shard_of(std::string_view symbol);

} // namespace clforge::device::builtins
