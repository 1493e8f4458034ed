#pragma once

#include "support/finding.hpp"

namespace clang {
class Preprocessor;
}

namespace clforge::compiler {

// Each is several times what the largest real kernels need (hashcat's).
inline constexpr std::uint64_t max_tokens = 12'000'000;       // Every step of expansion counts.
inline constexpr std::uint64_t max_expanded_size = 256 << 20; // Bytes of files and expansions.
inline constexpr unsigned max_expression_tokens = 20'000;     // Not counting what brackets hold.
inline constexpr unsigned max_include_depth = 150;
// Clang moves to a new stack near 8 MiB. This allows some thousands of levels.
inline constexpr std::size_t max_parser_stack = 6 << 20;
// Walks over the tree recurse where the parser does not, as in `a + b + c + ...`.
inline constexpr unsigned compiler_stack = 256 << 20;

// Clang has no way to stop early, so this is thrown through it. Clang is built without exceptions
// and runs no destructor on the way: the catcher must abandon its objects, not destroy them.
struct LimitExceeded {
  Finding finding;
};

// Makes the preprocessor throw LimitExceeded. Call it on the thread that will parse.
void enforce_limits(clang::Preprocessor& preprocessor);

} // namespace clforge::compiler
