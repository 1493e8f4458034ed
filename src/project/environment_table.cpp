#include "project/environment_table.hpp"

#include "base/text.hpp"
#include "sdk/recipe.hpp"
#include "support/suggestion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge {

std::vector<std::string> environment_names(const std::optional<Manifest>& manifest) {
  std::vector<std::string> names = {"host", "reference"};
  if (manifest)
    for (const std::string& name : manifest->environments.keys())
      if (name != "host" && name != "reference")
        names.push_back(name);
  return names;
}

TomlTable environment_table(const std::optional<Manifest>& manifest, std::string_view name) {
  const auto names = environment_names(manifest);
  if (std::find(names.begin(), names.end(), name) == names.end())
    throw Error(fmt::format("there is no environment `{}`", name)).hint(suggestion(name, names));
  if (!manifest)
    return {};
  if (!sdk::is_valid_name(name))
    throw manifest->environments.error(name, fmt::format("`{}` cannot name an environment", name))
        .hint("use letters, digits, `-` and `_`");
  TomlTable table = manifest->environments.table(name);
  table.allow_only({"headers", "library", "api", "toolchain", "kernel-compiler", "drivers",
                    "variables", "target", "emulator"});
  if (name == "host" && table.has("toolchain"))
    throw table.error("toolchain", "`host` has the machine's own toolchain")
        .hint("set CC and CXX, or give this environment another name");
  return table;
}

std::vector<std::string> command_words(const TomlTable& table, std::string_view key) {
  std::vector<std::string> result = table.strings(key);
  const fs::path folder = fs::absolute(table.file().empty() ? "." : table.file()).parent_path();
  if (result.size() == 1 && !is_file(folder / result[0]))
    result = words(result[0]);
  if (!result.empty() && contains(result[0], "/"))
    result[0] = (folder / result[0]).lexically_normal();
  return result;
}

} // namespace clforge
