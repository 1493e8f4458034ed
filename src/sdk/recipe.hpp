#pragma once

#include "sdk/source.hpp"
#include "support/toml_table.hpp"

#include <set>

namespace clforge::sdk {

using Names = std::set<std::string>;

// How to obtain and build one component. docs/recipes.md describes each key.
struct Recipe {
  enum class Builder { cmake, autotools, make, commands };

  // The LLVM that a component is built against.
  struct Llvm {
    unsigned oldest = 0; // Major versions.
    unsigned newest = 0;
    std::vector<std::string> files; // What its prefix must hold.
  };

  std::string name;
  std::string description;
  Source source;
  std::string follow; // The pattern of the tags that `update` may move to; empty for none.
  bool submodules = true;
  std::vector<std::string> needs;
  std::vector<std::string> tools; // "ruby", "cmake>=3.20".
  std::vector<fs::path> patches;
  std::string subfolder;
  Builder builder = Builder::cmake;
  std::vector<std::string> commands;
  std::vector<std::string> options;
  std::vector<std::string> before; // Shell commands, as are the next.
  std::vector<std::string> after;
  std::optional<Llvm> llvm;
  bool use_system = false; // Links to the system's LLVM stand in for a build.
  bool for_host = false;   // It runs on this machine even in a cross-built SDK.

  // Takes its code from `other` instead, and so builds it.
  void override_source(Source other);
};

// The built-in recipes, with a manifest's `[sdk.NAME]` tables laid over them.
class Recipes {
public:
  explicit Recipes(const TomlTable& manifest_tables);

  bool has(const std::string& name) const { return recipes_.contains(name); }
  // Throws, with a suggestion, for an unknown name.
  Recipe& get(const std::string& name);
  const Recipe& get(const std::string& name) const;
  std::vector<std::string> names() const;

  // `names` and all that they need, each after its needs. Throws for a cycle.
  std::vector<std::string> closure(const Names& names) const;

private:
  std::map<std::string, Recipe> recipes_;
};

// What a plain `install` gives.
Names default_components();

// Whether a component or an environment may be called so. Both become names of folders.
bool is_valid_name(std::string_view name);

} // namespace clforge::sdk
