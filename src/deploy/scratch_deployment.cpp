// A deployment in clforge's own folder. Each state of it is a folder, which is made as `next`, and
// one rename of the link `current` changes over.

#include "base/text.hpp"
#include "deploy/places.hpp"
#include "support/terminal.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

namespace clforge::deploy {
namespace {

using Kind = FileStep::Kind;

class ScratchDeployment final : public Deployment {
public:
  ScratchDeployment(const Manifest& manifest, const Environment& environment, Mode mode)
      : Deployment(manifest, environment, mode) {
    record_ = Record::read(*files_, record_file());
  }

  fs::path script() const override { return root() / "clforge-env.sh"; }

  Changes update() override {
    Contents contents = gather_contents(manifest_, environment_, {root()});
    const std::size_t count = contents.entries.size();
    for (const FileEntry& entry : contents.entries)
      contents.record.files[entry.path] = {entry.signature};
    contents.entries.push_back(FileEntry::of_text(script(), contents.record.shell_lines()));
    contents.entries.push_back(FileEntry::of_text(record_file(), contents.record.bytes()));
    const std::vector<std::string> present = files_->each(Kind::look, paths_of(contents.entries));

    Changes changes = removals(contents.record);
    std::vector<FileStep> reuse = {{Kind::remove, next()}};
    std::vector<FileEntry> sent;
    for (std::size_t i = 0; i < present.size(); ++i) {
      FileEntry entry = contents.entries[i];
      const bool is_there = present[i] == entry.signature;
      if (i >= count)
        changes.changes_variables |= !is_there;
      else if (is_there)
        ++changes.unchanged;
      else
        changes.note_sent(entry, !present[i].empty());

      const fs::path old = std::exchange(entry.path, moved(entry.path, next()));
      if (is_there && !entry.source.empty())
        reuse.insert(reuse.end(), {{Kind::copy, entry.path, old},
                                   {Kind::seal, entry.path, entry.signature},
                                   {Kind::flush, entry.path}});
      else
        sent.push_back(std::move(entry));
    }
    if (is_dry_run_ || changes.is_empty())
      return changes;

    files_->perform(reuse);
    files_->write(sent, TargetFiles::Durability::on_disk);
    const std::string state =
        fmt::format("{:x}", std::chrono::system_clock::now().time_since_epoch().count());
    retire({{Kind::rename, next(), folder_ / state},
            {Kind::link, next(), state},
            {Kind::rename, next(), root()}});
    record_ = std::move(contents.record);
    return changes;
  }

  Changes remove() override {
    const Changes changes = removals({});
    if (!is_dry_run_)
      retire({{Kind::remove, next()}, {Kind::remove, root()}});
    return changes;
  }

private:
  fs::path root() const { return folder_ / "current"; }
  fs::path next() const { return folder_ / "next"; }
  fs::path record_file() const { return root() / ".clforge-record"; }
  fs::path moved(const fs::path& path, const fs::path& state) const {
    return state / path.lexically_relative(
                       record_.root.empty() || is_within(path, root()) ? root() : record_.root);
  }

  Changes removals(const Record& wanted) const {
    Changes changes;
    for (const auto& [path, signatures] : record_.files)
      if (!wanted.files.contains(path))
        changes.list.emplace_back(Changes::Kind::removed, path);
    return changes;
  }

  // Performs `steps`, which end the current state, and then removes what was deployed in it.
  void retire(std::vector<FileStep> steps) {
    const fs::path old = files_->each(Kind::resolve, {root()}).front();
    std::set<fs::path> folders = {folder_};
    std::vector<fs::path> paths = {script(), record_file()};
    for (const auto& [path, signatures] : record_.files)
      paths.push_back(path);
    for (const fs::path& path : old.empty() ? std::vector<fs::path>() : paths) {
      steps.push_back({Kind::remove, moved(path, folder_ / old.filename())});
      for (fs::path above = steps.back().path.parent_path(); folders.insert(above).second;)
        above = above.parent_path();
    }
    add_folder_removals(folders, steps);
    steps.push_back({Kind::look, old});
    if (!files_->perform(steps).back().empty())
      print_warning(fmt::format("files that clforge did not deploy remain in `{}` on `{}`",
                                old.native(), environment_.target->name()));
  }
};

} // namespace

std::unique_ptr<Deployment> scratch_deployment(const Manifest& manifest,
                                               const Environment& environment,
                                               Deployment::Mode mode) {
  return std::make_unique<ScratchDeployment>(manifest, environment, mode);
}

} // namespace clforge::deploy
