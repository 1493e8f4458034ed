#include "sdk/recipe.hpp"

#include "base/text.hpp"
#include "support/installation.hpp"
#include "support/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace clforge::sdk {
namespace {

template <class T>
void append(std::vector<T>& list, const std::vector<T>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

void read_build(const TomlTable& table, Recipe& recipe) {
  static const std::map<std::string, Recipe::Builder> builders = {
      {"cmake", Recipe::Builder::cmake},
      {"autotools", Recipe::Builder::autotools},
      {"make", Recipe::Builder::make}};
  const auto build = table.strings("build");
  const auto known = build.size() == 1 ? builders.find(build[0]) : builders.end();
  recipe.builder = known == builders.end() ? Recipe::Builder::commands : known->second;
  recipe.commands = known == builders.end() ? build : std::vector<std::string>();
  recipe.options.clear();
  recipe.before.clear();
  recipe.after.clear();
  recipe.tools.clear();
}

void read_llvm(const TomlTable& table, Recipe::Llvm& llvm) {
  table.allow_only({"oldest", "newest", "files"});
  llvm.oldest = table.integer("oldest").value_or(llvm.oldest);
  llvm.newest = table.integer("newest").value_or(llvm.newest == 0 ? 999 : llvm.newest);
  append(llvm.files, table.strings("files"));
}

// Lays `table` over `recipe`, which is a built-in one if `inherits`. Lists are added to.
void read_recipe(const TomlTable& table, Recipe& recipe, bool inherits) {
  table.allow_only({"description", "git",       "tag",     "branch", "commit",     "follow",
                    "url",         "sha256",    "path",    "needs",  "submodules", "tools",
                    "patches",     "subfolder", "options", "build",  "before",     "after",
                    "llvm",        "system",    "host"});
  const auto source = Source::read(table, inherits ? std::optional(recipe.source) : std::nullopt);
  if (!source)
    throw table.error("git", fmt::format("`{}` has no source", recipe.name))
        .hint("give `git` and `tag`, `url` and `sha256`, or `path`");
  // A version that the user chose stays as it is, unless `follow` is given with it.
  const bool chooses_version = table.has("tag") || source->selector != "tag";
  recipe.follow = table.string("follow").value_or(chooses_version ? "" : recipe.follow);
  if (!recipe.follow.empty() && (source->selector != "tag" || !contains(recipe.follow, "#")))
    throw table.error("follow", "`follow` needs a `tag` to start from, and a `#` for each number")
        .hint("for example, `tag = \"v1.2\"` and `follow = \"v1.#\"`");
  const bool changes_build = *source != recipe.source || table.has("build") ||
                             table.has("options") || table.has("patches");
  recipe.use_system = table.boolean("system").value_or(recipe.use_system && !changes_build);
  recipe.source = *source;

  recipe.description = table.string("description").value_or(recipe.description);
  recipe.submodules = table.boolean("submodules").value_or(recipe.submodules);
  recipe.for_host = table.boolean("host").value_or(recipe.for_host);
  recipe.subfolder = table.string("subfolder").value_or(recipe.subfolder);
  if (!is_within(fs::path("/source") / recipe.subfolder, "/source"))
    throw table.error("subfolder", "`subfolder` must lie inside the source");
  if (table.has("build"))
    read_build(table, recipe);
  if (table.has("llvm"))
    read_llvm(table.table("llvm"),
              recipe.llvm ? *recipe.llvm : recipe.llvm.emplace(Recipe::Llvm{}));
  if (recipe.use_system && !recipe.llvm)
    throw table.error("system", "only `clang` can be taken from the system");
  append(recipe.needs, table.strings("needs"));
  append(recipe.tools, table.strings("tools"));
  append(recipe.patches, table.paths("patches"));
  append(recipe.options, table.strings("options"));
  append(recipe.before, table.strings("before"));
  append(recipe.after, table.strings("after"));
}

} // namespace

void Recipe::override_source(Source other) {
  if (other != source)
    follow.clear();
  source = std::move(other);
  use_system = false;
}

Recipes::Recipes(const TomlTable& manifest_tables) {
  const TomlTable built_in = TomlTable::read(installed_data("sdk/recipes.toml"));
  built_in.format(1);
  for (const TomlTable& tables : {built_in.table("sdk"), manifest_tables})
    for (const std::string& name : tables.keys()) {
      if (!is_valid_name(name))
        throw tables.error(name, fmt::format("`{}` cannot name a component", name))
            .hint("use letters, digits, `-` and `_`");
      const auto [place, is_new] = recipes_.try_emplace(name, Recipe{.name = name});
      read_recipe(tables.table(name), place->second, !is_new);
    }
  for (const std::string& name : manifest_tables.keys())
    for (const std::string& need : get(name).needs)
      if (!has(need))
        throw manifest_tables.table(name)
            .error("needs", fmt::format("there is no component `{}`", need))
            .hint(suggestion(need, names()));
}

const Recipe& Recipes::get(const std::string& name) const {
  if (!has(name))
    throw Error(fmt::format("there is no component `{}`", name)).hint(suggestion(name, names()));
  return recipes_.at(name);
}

Recipe& Recipes::get(const std::string& name) {
  return recipes_.at(std::as_const(*this).get(name).name);
}

std::vector<std::string> Recipes::names() const {
  std::vector<std::string> result;
  result.reserve(recipes_.size());
  for (const auto& [name, recipe] : recipes_)
    result.push_back(name);
  return result;
}

std::vector<std::string> Recipes::closure(const Names& names) const {
  constexpr std::size_t max_depth = 200;
  std::vector<std::string> order;
  std::vector<std::string> trail;
  Names done;
  const std::function<void(const std::string&)> visit = [&](const std::string& name) {
    if (done.contains(name))
      return;
    if (const auto start = std::find(trail.begin(), trail.end(), name); start != trail.end())
      throw Error(fmt::format("`{}` needs itself", name))
          .because(fmt::format("{} -> {}", join({start, trail.end()}, " -> "), name))
          .hint("take one of these out of `needs`");
    if (trail.size() == max_depth)
      throw Error(fmt::format("the needs of `{}` go more than {} deep", trail[0], max_depth));
    trail.push_back(name);
    std::for_each(get(name).needs.begin(), get(name).needs.end(), visit);
    trail.pop_back();
    done.insert(name);
    order.push_back(name);
  };
  std::for_each(names.begin(), names.end(), visit);
  return order;
}

Names default_components() {
  return {"opencl-headers", "opencl-clhpp", "icd-loader", "clinfo"};
}

bool is_valid_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 && name[0] != '-' &&
         lower(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") ==
             std::string::npos;
}

} // namespace clforge::sdk
