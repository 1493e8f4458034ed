#pragma once

#include "sdk/recipe.hpp"

namespace clforge::sdk {

struct SystemLlvm {
  fs::path prefix;
  std::string version;
};

// Every LLVM that has an `llvm-config` or `llvm-config-N` on `search_path`, newest first.
std::vector<SystemLlvm> find_system_llvms(std::string_view search_path);

// The first that suits the recipe. Throws, with how to get one, if none does.
SystemLlvm choose_llvm(const std::vector<SystemLlvm>& installed, const Recipe& recipe);

// Makes `prefix` a component whose programs are links to those of `llvm`.
void link_to_llvm(const SystemLlvm& llvm, const fs::path& prefix);

} // namespace clforge::sdk
