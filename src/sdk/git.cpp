#include "sdk/git.hpp"

#include "base/text.hpp"
#include "sdk/tools.hpp"

#include <clforge/error.hpp>

#include <fmt/core.h>

namespace clforge::sdk::git {
namespace {

Command git(std::vector<std::string> arguments, Variables variables = {}) {
  arguments.insert(arguments.begin(), {"git", "-c", "core.autocrlf=false", "-c", "gc.auto=0", "-c",
                                       "maintenance.auto=false", "-c", "core.fsmonitor=false"});
  // These are set when clforge runs from a hook, and would aim git at the user's repository.
  for (const char* name :
       {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"})
    variables.try_emplace(name);
  return {.words = std::move(arguments), .variables = std::move(variables)};
}

std::string resolve_address(std::string base, std::string_view address) {
  if (!address.starts_with("./") && !address.starts_with("../"))
    return std::string(address);
  base.erase(base.find_last_not_of('/') + 1);
  char separator = '/';
  for (const std::string_view part : split(address, '/')) {
    if (const auto cut = base.find_last_of("/:"); part == ".." && cut != std::string::npos) {
      separator = base[cut];
      base.erase(cut);
    } else if (part != "." && !part.empty()) {
      base.append(1, std::exchange(separator, '/')).append(part);
    }
  }
  return base;
}

} // namespace

std::map<std::string, std::string> list_refs(const std::string& address) {
  const std::string listing =
      output_of(git({"ls-remote", "--", address, "HEAD", "refs/tags/*", "refs/heads/*"}),
                fmt::format("cannot reach the repository `{}`", address), network_hint);
  std::map<std::string, std::string> refs;
  for (const std::string_view line : split(listing, '\n'))
    // An annotated tag comes twice; the second line, which ends in `^{}`, has the commit.
    if (const auto fields = split(line, '\t'); fields.size() == 2)
      refs[replace_all(fields[1], "^{}", "")] = fields[0];
  return refs;
}

void fetch(const std::string& address, const std::string& commit, const fs::path& repository) {
  const std::string failure = fmt::format("cannot fetch commit {} from `{}`", commit, address);
  const Variables here = {{"GIT_DIR", repository}};
  output_of(git({"init", "--quiet", "--bare", "--template=",
                 commit.size() == 64 ? "--object-format=sha256" : "--object-format=sha1"},
                here),
            failure);
  // Plain HTTP servers and old ones give only whole branches.
  if (!run(git({"fetch", "--quiet", "--depth=1", "--no-tags", "--", address, commit}, here),
           {.may_prompt = true})
           .ok())
    output_of(
        git({"fetch", "--quiet", "--tags", "--", address, "+refs/heads/*:refs/heads/*"}, here),
        failure, network_hint);
  output_of(git({"cat-file", "-e", commit + "^{commit}"}, here), failure,
            "if its history was rewritten, `clforge sdk update` pins what it has now");
}

void check_out(const fs::path& repository, const std::string& commit, const fs::path& folder,
               const fs::path& scratch) {
  fs::create_directories(folder);
  output_of(git({"read-tree", "--reset", "-u", commit}, {{"GIT_DIR", repository},
                                                         {"GIT_WORK_TREE", folder},
                                                         {"GIT_INDEX_FILE", scratch / "index"}}),
            fmt::format("cannot check out commit {}", commit));
}

std::vector<Submodule> submodules(const fs::path& repository, const std::string& commit,
                                  const std::string& address) {
  const Variables here = {{"GIT_DIR", repository}};
  const std::string failure = fmt::format("cannot read the submodules of `{}`", address);
  const std::string listing =
      output_of(git({"config", "-z", "--list", "--blob", commit + ":.gitmodules"}, here), failure);
  std::map<std::string, std::string> settings;
  for (const std::string_view entry : split(listing, '\0'))
    if (const auto end = entry.find('\n'); end != std::string_view::npos)
      settings[std::string(entry.substr(0, end))] = entry.substr(end + 1);

  std::vector<Submodule> result;
  for (const auto& [key, path] : settings) {
    if (!key.ends_with(".path"))
      continue;
    const auto url = settings.find(key.substr(0, key.size() - 4) + "url");
    // "160000 commit ID<tab>PATH", or nothing for an entry that is left over.
    const auto entry = words(output_of(git({"ls-tree", commit, "--", path}, here), failure));
    if (url != settings.end() && entry.size() > 3 && entry[1] == "commit")
      result.push_back({path, resolve_address(address, url->second), entry[2]});
  }
  return result;
}

bool has_uncommitted_changes(const fs::path& folder) {
  return !run(git({"--no-optional-locks", "-C", folder, "status", "--porcelain", "-uno"}))
              .output.empty();
}

} // namespace clforge::sdk::git
