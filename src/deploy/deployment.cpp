#include "deploy/deployment.hpp"

#include "base/text.hpp"
#include "deploy/places.hpp"
#include "support/terminal.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clforge::deploy {
namespace {

// It becomes part of file names, and of lists of folders.
std::string name_of(const Manifest& manifest, const Environment& environment) {
  std::string name = manifest.name.empty() ? "project" : manifest.name.substr(0, 64);
  std::replace_if(
      name.begin(), name.end(),
      [](unsigned char c) { return c < 128 && !std::isalnum(c) && c != '-'; }, '_');
  return environment.name == "host" ? name : name + "." + environment.name;
}

} // namespace

void Changes::note_sent(const FileEntry& entry, bool replaces) {
  list.emplace_back(replaces ? Kind::replaced : Kind::added, entry.path);
  bytes_sent += entry.size();
}

std::string Changes::summary() const {
  const auto count = [&](Kind kind) {
    return std::count_if(list.begin(), list.end(),
                         [&](const auto& change) { return change.first == kind; });
  };
  std::vector<std::string> parts;
  if (const auto sent = count(Kind::added) + count(Kind::replaced); sent > 0)
    parts.push_back(fmt::format("{} sent ({})", sent, size_text(bytes_sent)));
  for (const auto& [kind, word] :
       {std::pair(Kind::removed, "removed"), {Kind::restored, "restored"}})
    if (count(kind) > 0)
      parts.push_back(fmt::format("{} {}", count(kind), word));
  if (unchanged > 0)
    parts.push_back(fmt::format("{} unchanged", unchanged));
  if (changes_variables && list.empty())
    parts.emplace_back("variables changed");
  return parts.empty() ? "nothing" : join(parts, ", ");
}

std::unique_ptr<Deployment>
Deployment::open(const Manifest& manifest, const Environment& environment, Place place, Mode mode) {
  return (place == Place::system ? system_deployment : scratch_deployment)(manifest, environment,
                                                                           mode);
}

Deployment::Deployment(const Manifest& manifest, const Environment& environment, Mode mode)
    : manifest_(manifest), environment_(environment), is_dry_run_(mode == Mode::dry_run),
      name_(name_of(manifest, environment)), folder_(environment.target->home() / "deploy" / name_),
      files_(environment.target->open_files()) {
  if (!is_dry_run_)
    files_->perform({{FileStep::Kind::lock, environment.target->home() / "locks" / name_}});
}

std::vector<fs::path> paths_of(const std::vector<FileEntry>& entries) {
  std::vector<fs::path> paths(entries.size());
  std::transform(entries.begin(), entries.end(), paths.begin(), std::mem_fn(&FileEntry::path));
  return paths;
}

void add_folder_removals(const std::set<fs::path>& folders, std::vector<FileStep>& steps) {
  std::for_each(folders.rbegin(), folders.rend(), [&](const fs::path& folder) {
    steps.push_back({FileStep::Kind::remove_empty, folder});
  });
}

void use_deployment(const Manifest& manifest, Environment& environment, bool refresh) {
  using Mode = Deployment::Mode;
  if (!has_contents(manifest))
    return;
  const std::string& target = environment.target->name();
  auto deployment = system_deployment(manifest, environment, Mode::dry_run);
  if (deployment->record().root.empty()) {
    deployment = scratch_deployment(manifest, environment, refresh ? Mode::change : Mode::dry_run);
    if (const Changes changes = refresh ? deployment->update() : Changes(); !changes.is_empty())
      print_to_stderr(fmt::format("Deployed to {}: {}\n", target, changes.summary()));
  } else if (refresh && !deployment->update().is_empty()) {
    throw Error(
        fmt::format("the deployment in the system's folders of `{}` is out of date", target))
        .hint("run `clforge deploy --system` again, or remove it with `--system --remove`");
  }
  deployment->record().apply_to(environment);
}

} // namespace clforge::deploy
