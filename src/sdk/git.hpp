#pragma once

#include "base/files.hpp"

#include <map>
#include <vector>

// The few things that the SDK asks of the user's own git, whose keys and proxies so apply.
namespace clforge::sdk::git {

// The commit of HEAD and of each `refs/tags/...` and `refs/heads/...` of a repository.
std::map<std::string, std::string> list_refs(const std::string& address);

// Makes `repository`, a bare one that holds `commit`, without its history if the server allows.
void fetch(const std::string& address, const std::string& commit, const fs::path& repository);

// Writes the commit's files into `folder`. `scratch` is an empty folder for git's index.
void check_out(const fs::path& repository, const std::string& commit, const fs::path& folder,
               const fs::path& scratch);

struct Submodule {
  fs::path path;
  std::string address;
  std::string commit;
};

// Those of a commit that came from `address`, against which relative addresses are resolved.
std::vector<Submodule> submodules(const fs::path& repository, const std::string& commit,
                                  const std::string& address);

// Whether `folder` is a work tree with changes to tracked files.
bool has_uncommitted_changes(const fs::path& folder);

} // namespace clforge::sdk::git
