#pragma once

#include "sdk/recipe.hpp"
#include "sdk/store.hpp"
#include "sdk/system_llvm.hpp"
#include "target/environment.hpp"

namespace clforge::sdk {

// One component, with everything decided that its result depends on.
struct Build {
  Recipe recipe;
  Pin pin;
  Toolchain toolchain;
  std::optional<SystemLlvm> system_llvm;
  std::vector<std::size_t> needs; // Places in the plan, all earlier: needs, and their needs.
  std::vector<std::size_t> tools; // The same for components that it only runs, such as `cmake`.
  // NAME-KEY. The key covers the source, patches, options, toolchain and the keys of the needs.
  std::string id;
  fs::path prefix;

  std::string version() const;
};

// Each build comes after those that it waits for.
using Plan = std::vector<Build>;

// The plan for the components in `pins`, which holds the needs of each. It starts no build.
Plan make_plan(const Store& store, const Recipes& recipes, const std::map<std::string, Pin>& pins,
               const Toolchain& toolchain);

// Throws if a build that the store lacks could not run, naming what is missing.
void check_prerequisites(const Store& store, const Plan& plan);

} // namespace clforge::sdk
