#include "sdk/system_llvm.hpp"

#include "base/text.hpp"
#include "sdk/store.hpp"
#include "sdk/versions.hpp"
#include "support/folder_walk.hpp"
#include "support/run.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::sdk {

std::vector<SystemLlvm> find_system_llvms(std::string_view search_path) {
  std::set<fs::path> seen;
  std::vector<SystemLlvm> found;
  for (const std::string_view folder : split(search_path, ':'))
    for (const fs::path& program : entries_of(folder)) {
      if (!program.filename().native().starts_with("llvm-config") ||
          !find_program(program.native()) || !seen.insert(fs::canonical(program)).second)
        continue;
      const RunResult answer = run({{program, "--version", "--prefix"}});
      if (const auto lines = split(answer.output, '\n'); answer.ok() && lines.size() > 1)
        found.push_back({.prefix = lines[1], .version = std::string(lines[0])});
    }
  std::sort(found.begin(), found.end(), [](const SystemLlvm& a, const SystemLlvm& b) {
    return std::pair(first_version(a.version), a.prefix) >
           std::pair(first_version(b.version), b.prefix);
  });
  return found;
}

SystemLlvm choose_llvm(const std::vector<SystemLlvm>& installed, const Recipe& recipe) {
  const Recipe::Llvm& wanted = *recipe.llvm;
  std::vector<std::string> reasons;
  for (const SystemLlvm& llvm : installed) {
    const Version version = first_version(llvm.version);
    const auto missing =
        std::find_if(wanted.files.begin(), wanted.files.end(),
                     [&](const auto& file) { return !is_file(llvm.prefix / file); });
    if (version < Version{wanted.oldest} || version >= Version{wanted.newest + 1})
      reasons.push_back(llvm.version + " is out of that range");
    else if (missing != wanted.files.end())
      reasons.push_back(fmt::format("{} lacks `{}`", llvm.version, *missing));
    else
      return llvm;
  }
  throw Error(fmt::format("`{}` needs LLVM {} to {}", recipe.name, wanted.oldest, wanted.newest))
      .because(reasons.empty() ? "there is no `llvm-config` on PATH" : join(reasons, "; "))
      .hint("on Debian, `apt install clang-N llvm-N-dev libclang-N-dev libclang-cppN-dev` for such "
            "an N; or build one, with `system = false` and its `tag` under `[sdk.clang]`, or with "
            "`clforge sdk install --from-source clang`");
}

void link_to_llvm(const SystemLlvm& llvm, const fs::path& prefix) {
  fs::create_directories(prefix / "bin");
  for (const fs::path& program : entries_of(llvm.prefix / "bin")) {
    const std::string name = program.filename();
    if (name.starts_with("clang") || name.starts_with("llvm-"))
      fs::create_symlink(program, prefix / "bin" / name);
  }
}

} // namespace clforge::sdk
