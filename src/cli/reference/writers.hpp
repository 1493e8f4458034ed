#pragma once

#include "cli/reference/definition.hpp"

namespace clforge::cli {

// Completion scripts. Each works both when it is sourced and from its shell's folder of them.
std::string bash_completion(const Definition& root);
std::string zsh_completion(const Definition& root);
std::string fish_completion(const Definition& root);

// One word, quoted for fish.
std::string fish_quote(std::string_view text);

// clforge(1), in the macros of man(7).
std::string manual_page(const Definition& root);

} // namespace clforge::cli
