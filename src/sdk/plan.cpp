#include "sdk/plan.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "sdk/tools.hpp"
#include "sdk/versions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::sdk {
namespace {

// Goes up when steps.cpp changes what a build produces.
constexpr std::string_view steps_version = "1";

void add_list(KeyBuilder& key, const std::vector<std::string>& list) {
  key.add(std::to_string(list.size()));
  for (const std::string& item : list)
    key.add(item);
}

std::string build_key(const Build& build, const Plan& plan, const std::string& toolchain_key) {
  const Recipe& recipe = build.recipe;
  KeyBuilder key;
  key.add(steps_version);
  if (build.system_llvm)
    key.add(build.system_llvm->prefix.native()).add(build.system_llvm->version);
  if (recipe.use_system)
    return key.key();

  key.add(build.pin.revision).add(recipe.submodules ? "submodules" : "").add(recipe.subfolder);
  key.add(std::to_string(static_cast<int>(recipe.builder))).add(toolchain_key);
  for (const auto* list : {&recipe.commands, &recipe.options, &recipe.before, &recipe.after})
    add_list(key, *list);
  for (const fs::path& patch : recipe.patches)
    key.add(read_file(patch));
  for (const std::size_t need : build.needs)
    key.add(plan[need].id);
  return key.key();
}

std::vector<std::string> tools_of(const Recipe& recipe) {
  std::vector<std::string> tools = recipe.tools;
  if (recipe.builder == Recipe::Builder::cmake)
    tools.insert(tools.end(), {"cmake>=3.20", "ninja"});
  else if (recipe.builder != Recipe::Builder::commands)
    tools.emplace_back("make");
  if (!recipe.patches.empty())
    tools.emplace_back("patch");
  return tools;
}

// Whether the SDK builds a Clang of its own that the recipe can use. One of unknown version was
// chosen by the user, and is trusted.
bool uses_own_clang(const Recipe& recipe, const Recipes& recipes,
                    const std::map<std::string, Pin>& pins) {
  if (recipe.name == "clang" || !pins.contains("clang") || recipes.get("clang").use_system)
    return false;
  const Version version = first_version(pins.at("clang").tag);
  return version.empty() ||
         (version[0] >= recipe.llvm->oldest && version[0] <= recipe.llvm->newest);
}

} // namespace

std::string Build::version() const {
  return recipe.use_system ? system_llvm->version + " (the system's)" : pin.version();
}

Plan make_plan(const Store& store, const Recipes& recipes, const std::map<std::string, Pin>& pins,
               const Toolchain& toolchain) {
  // What a build waits for depends on what else is in the SDK, so those edges are added here.
  Recipes ordering = recipes;
  Names names;
  std::map<std::string, std::vector<std::string>> needs;
  for (const auto& [name, pin] : pins) {
    names.insert(name);
    Recipe& recipe = ordering.get(name);
    if (recipe.llvm && uses_own_clang(recipe, recipes, pins))
      recipe.needs.emplace_back("clang");
    needs[name] = recipe.needs;
    for (const std::string& tool : tools_of(recipe))
      if (tool_name(tool) != name && pins.contains(tool_name(tool)))
        recipe.needs.push_back(tool_name(tool));
  }

  Plan plan;
  const std::string toolchain_key = toolchain.key();
  std::map<std::string, std::size_t> places;
  std::optional<std::vector<SystemLlvm>> llvms;
  for (const std::string& name : ordering.closure(names)) {
    const Recipe& recipe = recipes.get(name);
    Build build{.recipe = recipe,
                .pin = pins.at(name),
                .toolchain = recipe.for_host ? Toolchain::of_host() : toolchain};
    // Needs are kept in the order of their names, so the key is the same in every plan.
    Names all_needs(needs[name].begin(), needs[name].end());
    for (const std::string& need : needs[name])
      for (const std::size_t indirect : plan[places.at(need)].needs)
        all_needs.insert(plan[indirect].recipe.name);
    for (const std::string& need : all_needs)
      build.needs.push_back(places.at(need));
    for (const std::string& other : ordering.get(name).needs)
      if (!all_needs.contains(other))
        build.tools.push_back(places.at(other));

    if (recipe.llvm && !build.toolchain.triple.empty())
      throw Error(fmt::format("cannot build `{}` for {}", name, build.toolchain.triple))
          .because("it links with LLVM, and the SDK's LLVM is for this machine")
          .hint("install it without `--env`");
    if (recipe.llvm &&
        (name == "clang" ? recipe.use_system : !uses_own_clang(recipe, recipes, pins))) {
      if (!llvms)
        llvms = find_system_llvms(store.without_own_folders(environment_variable("PATH")));
      build.system_llvm = choose_llvm(*llvms, recipe);
    }
    build.id = name + "-" +
               build_key(build, plan, recipe.for_host ? build.toolchain.key() : toolchain_key)
                   .substr(0, 20);
    build.prefix = store.builds() / build.id;
    places[name] = plan.size();
    plan.push_back(std::move(build));
  }
  return plan;
}

void check_prerequisites(const Store& store, const Plan& plan) {
  const std::string path = store.without_own_folders(environment_variable("PATH"));
  ToolNeeds needs;
  for (const Build& build : plan) {
    const Recipe& recipe = build.recipe;
    if (recipe.use_system || store.is_complete(build.id))
      continue;
    const bool by_makefile =
        recipe.builder == Recipe::Builder::make || recipe.builder == Recipe::Builder::autotools;
    if (by_makefile && shell_quote(store.root().native()) != store.root().native())
      throw Error(fmt::format("cannot build `{}` in `{}`", recipe.name, store.root().native()))
          .because("makefiles do not quote their prefix, and would install outside the store")
          .hint("set XDG_DATA_HOME to a folder without spaces or other special characters");

    const auto is_in_plan = [&](const std::string& name) {
      const auto is_it = [&](std::size_t place) { return plan[place].recipe.name == name; };
      return std::any_of(build.tools.begin(), build.tools.end(), is_it) ||
             std::any_of(build.needs.begin(), build.needs.end(), is_it);
    };
    for (const std::string& tool : tools_of(recipe)) {
      if (is_in_plan(tool_name(tool)))
        continue;
      // CMake does as well with make, and a recipe's `cc` and `c++` mean the toolchain's.
      const bool has_stand_in = tool == "ninja" && recipe.builder == Recipe::Builder::cmake;
      needs[has_stand_in && !find_program(tool, path) ? "make"
            : tool == "cc"                            ? build.toolchain.c_compiler.at(0)
            : tool == "c++"                           ? build.toolchain.cxx_compiler.at(0)
                                                      : tool]
          .insert(recipe.name);
    }
    if (recipe.builder != Recipe::Builder::commands)
      needs[build.toolchain.c_compiler.at(0)].insert(recipe.name);
  }
  if (!needs.empty())
    check_tools(needs, path);
}

} // namespace clforge::sdk
