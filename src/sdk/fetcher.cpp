#include "sdk/fetcher.hpp"

#include "base/text.hpp"
#include "sdk/archive.hpp"
#include "sdk/git.hpp"
#include "sdk/local_folder.hpp"
#include "sdk/versions.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

namespace clforge::sdk {
namespace {

constexpr int max_submodule_depth = 16;

// Another process may have fetched the same meanwhile, and its copy is as good.
void publish(const fs::path& fetched, const fs::path& place) {
  fs::create_directories(place.parent_path());
  std::error_code error;
  fs::rename(fetched, place, error);
  if (error && !fs::exists(place))
    throw Error(fmt::format("cannot write `{}`", place.native())).because(error.message());
}

std::vector<std::string> tags_of(const std::map<std::string, std::string>& refs) {
  constexpr std::string_view prefix = "refs/tags/";
  std::vector<std::string> tags;
  for (const auto& [ref, commit] : refs)
    if (ref.starts_with(prefix))
      tags.push_back(ref.substr(prefix.size()));
  return tags;
}

} // namespace

Pin Fetcher::resolve(const Recipe& recipe) const {
  const Source& source = recipe.source;
  if (is_remote(source.location) && (offline_ || source.selector == "tag"))
    if (auto revision = store_.recall(source.text()))
      return {source.text(), *revision, source.selector == "tag" ? source.value : ""};
  return ask_source(recipe, false);
}

Pin Fetcher::follow(const Recipe& recipe) const {
  return ask_source(recipe, true);
}

Pin Fetcher::ask_source(const Recipe& recipe, bool newest) const {
  const Source& source = recipe.source;
  if (source.kind == Source::Kind::folder)
    return {source.text(), folder_revision(store_, local_path(source.location, base_))};
  if (source.selector == "commit" || source.selector == "sha256")
    return {source.text(), source.value};

  const Pin pin = source.kind == Source::Kind::git ? ask_git(recipe, newest)
                                                   : Pin{source.text(), fetch_archive(source, "")};
  if (is_remote(source.location) && (pin.tag.empty() || pin.tag == source.value))
    store_.remember(source.text(), pin.revision);
  return pin;
}

Pin Fetcher::ask_git(const Recipe& recipe, bool newest) const {
  const Source& source = recipe.source;
  const std::string address = reach(source.location);
  const auto refs = git::list_refs(address);
  const auto commit_of = [&](const std::string& ref) {
    return refs.contains(ref) ? refs.at(ref) : "";
  };

  if (source.selector.empty()) {
    if (!refs.contains("HEAD"))
      throw Error(fmt::format("the repository `{}` has no default branch", address))
          .hint("name a branch or a tag");
    if (!is_remote(address) && git::has_uncommitted_changes(address))
      print_warning(fmt::format("only what is committed in `{}` is built; for its working files, "
                                "use `--source {}=path+FOLDER`",
                                address, recipe.name));
    return {source.text(), commit_of("HEAD")};
  }
  const std::string name = newest && !recipe.follow.empty()
                               ? newest_tag(tags_of(refs), recipe.follow, source.value)
                               : source.value;
  if (source.selector != "branch" && refs.contains("refs/tags/" + name))
    return {source.text(), commit_of("refs/tags/" + name), name};
  if (source.selector != "tag" && refs.contains("refs/heads/" + name))
    return {source.text(), commit_of("refs/heads/" + name)};
  throw Error(fmt::format("`{}` has no {} `{}`", address,
                          source.selector == "ref" ? "tag or branch" : source.selector, name))
      .hint("`git ls-remote` lists what it has; a commit must be given in full");
}

std::string Fetcher::fetch_archive(const Source& source, const std::string& expected) const {
  const std::string address = reach(source.location);
  const ScratchFolder scratch(store_.work());
  const fs::path file = scratch.path() / "archive";
  std::error_code error;
  if (is_remote(address))
    download(address, file);
  else if (!fs::copy_file(address, file, error))
    throw Error(fmt::format("cannot copy `{}` into the store", address)).because(error.message());

  std::string actual = sha256_of(file);
  if (!expected.empty() && actual != expected)
    throw Error(fmt::format("`{}` has the wrong checksum", address))
        .because(fmt::format("its SHA-256 is {}, and should be {}", actual, expected))
        .hint(source.selector.empty() ? "if you trust the new content, `clforge sdk update` pins it"
                                      : "if you trust the new content, correct `sha256`");
  publish(file, store_.downloads() / actual / "archive");
  return actual;
}

void Fetcher::unpack(const Recipe& recipe, const Pin& pin, const fs::path& folder) const {
  const Source& source = recipe.source;
  const fs::path downloads = store_.downloads() / pin.revision;
  switch (source.kind) {
  case Source::Kind::folder:
    return copy_folder(store_, local_path(source.location, base_), pin.revision, folder);
  case Source::Kind::git:
    return unpack_git(source.location, pin.revision, downloads, folder,
                      recipe.submodules ? max_submodule_depth + 1 : 0);
  case Source::Kind::archive:
    if (!is_file(downloads / "archive"))
      fetch_archive(source, pin.revision);
    extract(downloads / "archive", folder, ScratchFolder(store_.work()).path(), source.location);
  }
}

void Fetcher::unpack_git(const std::string& location, const std::string& commit,
                         const fs::path& downloads, const fs::path& folder,
                         int submodule_depth) const {
  const ScratchFolder scratch(store_.work());
  const fs::path repository = downloads / (commit + ".git");
  if (!is_folder(repository)) {
    git::fetch(reach(location), commit, scratch.path() / "repository");
    publish(scratch.path() / "repository", repository);
  }
  git::check_out(repository, commit, folder, scratch.path());
  if (submodule_depth == 0 || !is_file(folder / ".gitmodules"))
    return;
  if (submodule_depth == 1)
    throw Error(fmt::format("cannot fetch the submodules of `{}`", location))
        .because(fmt::format("they nest deeper than {} levels", max_submodule_depth))
        .hint("set `submodules = false`, or give a checkout with `--source NAME=path+FOLDER`");
  const std::string address = is_remote(location) ? location : local_path(location, base_).native();
  for (const git::Submodule& submodule : git::submodules(repository, commit, address))
    unpack_git(submodule.address, submodule.commit, downloads, folder / submodule.path,
               submodule_depth - 1);
}

std::string Fetcher::reach(const std::string& location) const {
  std::string address = mirrors_.apply(location);
  if (!is_remote(address))
    return local_path(address, base_);
  if (offline_)
    throw Error(fmt::format("cannot fetch `{}`", address))
        .because("it is not in the store, and `--offline` was given")
        .hint("give a local copy with `--source NAME=PATH` or `--mirror PREFIX=FOLDER`");
  return address;
}

} // namespace clforge::sdk
