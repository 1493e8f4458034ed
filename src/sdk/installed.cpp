#include "sdk/installed.hpp"

#include "base/hash.hpp"
#include "sdk/merged_prefix.hpp"
#include "sdk/versions.hpp"
#include "support/folder_walk.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::sdk {
namespace {

std::string record_text(const Generation& generation) {
  std::string text = fmt::format("format = 1\nprevious = {}\n", toml_quote(generation.previous));
  for (const auto& [name, component] : generation.components)
    text += fmt::format("\n[component.{}]\nbuild = {}\nversion = {}\nsource = {}\nrevision = {}\n",
                        name, toml_quote(component.build), toml_quote(component.version),
                        toml_quote(component.source), toml_quote(component.revision));
  return text;
}

std::string next_number(const fs::path& folder) {
  Version highest = {0};
  for (const fs::path& entry : entries_of(folder))
    highest = std::max(highest, first_version(entry.filename().native()));
  return std::to_string(highest[0] + 1);
}

// Where two components have one file, as the two loaders do, one that was asked for wins.
std::vector<fs::path> prefixes_by_precedence(const Plan& plan, const Names& requested) {
  std::map<std::pair<bool, std::string>, fs::path> sorted;
  for (const Build& build : plan)
    sorted[{!requested.contains(build.recipe.name), build.recipe.name}] = build.prefix;
  std::vector<fs::path> prefixes;
  prefixes.reserve(sorted.size());
  for (const auto& [rank, prefix] : sorted)
    prefixes.push_back(prefix);
  return prefixes;
}

Names requested_in(const Lockfile& lock, const Scope& scope) {
  const auto names = lock.requested.find(scope.sdk_name());
  return names == lock.requested.end() ? Names() : names->second;
}

} // namespace

std::string Scope::install_command() const {
  return environment.empty() ? "clforge sdk install" : "clforge sdk install --env " + environment;
}

std::optional<Generation> Generation::read(const fs::path& folder) {
  if (!is_file(folder / "sdk.toml"))
    return std::nullopt;
  Generation generation{
      .folder = fs::is_symlink(folder) ? folder.parent_path() / fs::read_symlink(folder) : folder};
  const TomlTable root = TomlTable::read(generation.folder / "sdk.toml");
  root.format(1);
  generation.previous = root.required_string("previous");
  const TomlTable components = root.table("component");
  for (const std::string& name : components.keys()) {
    const TomlTable table = components.table(name);
    generation.components[name] = {.build = table.required_string("build"),
                                   .version = table.required_string("version"),
                                   .source = table.required_string("source"),
                                   .revision = table.required_string("revision")};
  }
  return generation;
}

Lockfile Generation::lock() const {
  return Lockfile::read(folder / "clforge.lock");
}

InstalledSdk::InstalledSdk(Store store, Scope scope)
    : store_(std::move(store)), scope_(std::move(scope)),
      home_(store_.sdks() /
            (scope_.project.empty()
                 ? "default"
                 : hash_of(fs::weakly_canonical(scope_.project).native()).substr(0, 16))) {}

InstalledSdk InstalledSdk::in_use(const Scope& scope) {
  const InstalledSdk own({}, scope);
  const bool has_asked =
      !scope.environment.empty() || !scope.recipes.keys().empty() || fs::exists(own.lock_file());
  return has_asked || own.current() ? own : InstalledSdk({}, {});
}

fs::path InstalledSdk::lock_file() const {
  return (scope_.project.empty() ? home_ : scope_.project) / "clforge.lock";
}

Generation InstalledSdk::require_current() const {
  if (auto generation = current())
    return *generation;
  throw Error(scope_.project.empty() ? "no SDK is installed"
                                     : "this project's SDK is not installed")
      .hint(fmt::format("run `{}`", scope_.install_command()));
}

Generation InstalledSdk::require_locked() const {
  Generation generation = require_current();
  // A change-over that was cut short has written the lock file, and must leave this SDK working.
  if (fs::is_symlink(link().parent_path() / "next"))
    return generation;
  for (const auto& [name, pin] : Lockfile::read(lock_file()).pins)
    if (const auto installed = generation.components.find(name);
        installed != generation.components.end() && installed->second.revision != pin.revision)
      throw Error(fmt::format("the installed `{}` is not the one that `{}` pins", name,
                              display_path(lock_file())))
          .hint(fmt::format("run `{}`", scope_.install_command()));
  return generation;
}

std::optional<fs::path> InstalledSdk::find(const std::string& component) const {
  const auto generation = current();
  if (!generation || !generation->components.contains(component))
    return std::nullopt;
  return store_.builds() / require_locked().components.at(component).build;
}

FileLock InstalledSdk::lock() const {
  fs::create_directories(link().parent_path());
  FileLock lock(home_ / "lock", FileLock::Mode::exclusive, "this SDK");
  // `gc` reads this to tell whether the project still exists.
  if (!scope_.project.empty() && !is_file(home_ / "project"))
    write_file(home_ / "project", fs::weakly_canonical(scope_.project).native());
  return lock;
}

Generation InstalledSdk::activate(const Plan& plan, const Lockfile& lock,
                                  const std::optional<Generation>& now) const {
  Generation next;
  for (const Build& build : plan)
    next.components[build.recipe.name] = {build.id, build.version(), build.pin.source,
                                          build.pin.revision};
  const Names requested = requested_in(lock, scope_);
  if (now && now->components == next.components && requested_in(now->lock(), scope_) == requested) {
    switch_to(now->folder, lock);
    return *now;
  }

  next.previous = now ? now->folder.filename() : "";
  next.folder = link().parent_path() / next_number(link().parent_path());
  try {
    merge_prefixes(prefixes_by_precedence(plan, requested), next.folder);
    write_file(
        next.folder / "toolchain.cmake",
        toolchain_file_text(next.folder, scope_.environment.empty() ? nullptr : &scope_.toolchain));
    write_file(next.folder / "clforge.lock", lock.text());
    write_file(next.folder / "sdk.toml", record_text(next));
    switch_to(next.folder, lock);
  } catch (const std::exception&) {
    remove_tree(next.folder);
    throw;
  }
  return next;
}

void InstalledSdk::switch_to(const fs::path& generation, const Lockfile& lock) const {
  const fs::path next = link().parent_path() / "next";
  const bool changes = !fs::is_symlink(link()) || fs::read_symlink(link()) != generation.filename();
  fs::remove(next);
  if (changes) {
    // CMake configures again when a toolchain file is newer, also after a rollback.
    fs::last_write_time(generation / "toolchain.cmake", fs::file_time_type::clock::now());
    fs::create_symlink(generation.filename(), next);
  }
  if (Lockfile::read(lock_file()) != lock)
    write_file(lock_file(), lock.text());
  if (changes)
    fs::rename(next, link());
}

} // namespace clforge::sdk
