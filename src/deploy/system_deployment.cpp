// A deployment in the system's folders. New files arrive under hidden names beside their places,
// and one request, which the target finishes even if the connection is lost, renames them all. The
// record is written first, so that whatever was begun can be removed.

#include "base/hash.hpp"
#include "base/text.hpp"
#include "deploy/places.hpp"
#include "support/terminal.hpp"
#include "target/registry.hpp"
#include "target/target.hpp"

#include <fmt/core.h>

#include <cerrno>

namespace clforge::deploy {
namespace {

using Kind = FileStep::Kind;

class SystemDeployment final : public Deployment {
public:
  SystemDeployment(const Manifest& manifest, const Environment& environment, Mode mode)
      : Deployment(manifest, environment, mode) {
    record_ = Record::read(*files_, record_file());
  }

  fs::path script() const override { return folder_ / "system-env.sh"; }

  Changes update() override {
    Destination destination = {system_folder(manifest_, environment_),
                               system_vendors_folder(environment_)};
    for (const auto& [path, signatures] : record_.files)
      destination.own.insert(path);
    return change_to(gather_contents(manifest_, environment_, destination));
  }

  Changes remove() override { return change_to({}); }

private:
  struct State {
    std::string present; // Signatures.
    std::string kept;
  };

  // All that one change does.
  struct Plan {
    Record after;
    Changes changes;
    std::vector<FileEntry> staged;
    std::vector<FileStep> commit;
    std::vector<std::string> warnings;
  };

  fs::path record_file() const { return folder_ / "system-record"; }
  fs::path beside(const fs::path& path, std::string_view suffix) const {
    return path.parent_path() /
           fmt::format(".{}.clforge-{}.{}", path.filename().native(), name_, suffix);
  }
  bool is_ours(const fs::path& path, const std::string& signature) const {
    return record_.files.contains(path) && record_.files.at(path).contains(signature);
  }

  Changes change_to(const Contents& contents) {
    Plan plan = {contents.record};
    std::map<fs::path, const FileEntry*> wanted;
    for (const auto& [path, signatures] : record_.files)
      wanted[path] = nullptr;
    for (const FileEntry& entry : contents.entries)
      wanted[entry.path] = &entry;
    std::vector<fs::path> paths;
    for (const auto& [path, entry] : wanted)
      paths.insert(paths.end(), {path, beside(path, "kept")});
    const std::vector<std::string> signatures = files_->each(Kind::look, paths);
    auto signature = signatures.begin();
    for (const auto& [path, entry] : wanted) {
      const State state = {signature[0], signature[1]};
      signature += 2;
      entry ? plan_to_put(*entry, state, plan) : plan_to_take_back(path, state, plan);
    }
    plan_folders(plan);
    plan.changes.changes_variables = plan.after.shell_lines() != record_.shell_lines();

    if (!is_dry_run_ && !(plan.changes.is_empty() && plan.after == record_)) {
      try {
        carry_out(plan);
      } catch (const FileStepFailed& failure) {
        throw explained(failure);
      }
    }
    for (const std::string& warning : plan.warnings)
      print_warning(warning);
    return plan.changes;
  }

  void plan_to_put(const FileEntry& entry, const State& state, Plan& plan) const {
    const fs::path& path = entry.path;
    if (state.present == protocol::folder_signature || state.present == "other")
      throw Error("cannot deploy to " + in_quotes(path.native()))
          .because("the target has a folder or a device of that name");
    // What the target had all along is not this deployment's to remove.
    if (state.present != entry.signature || record_.files.contains(path))
      plan.after.files[path] = {entry.signature};
    if (state.present == entry.signature) {
      ++plan.changes.unchanged;
      plan.commit.push_back({Kind::remove, beside(path, "new")});
      return;
    }
    plan.changes.note_sent(entry, !state.present.empty());
    plan.staged.push_back(entry);
    plan.staged.back().path = beside(path, "new");
    if (!state.present.empty() && !is_ours(path, state.present) && state.present != state.kept) {
      const fs::path copy =
          beside(path, state.kept.empty() ? "kept" : hash_of(state.present).substr(0, 8));
      plan.commit.push_back({Kind::copy, copy, path});
      if (!state.kept.empty())
        plan.warnings.push_back(
            fmt::format("`{}` was changed on the target; that version is in `{}`", path.native(),
                        copy.native()));
    }
    plan.commit.push_back({Kind::rename, beside(path, "new"), path});
  }

  void plan_to_take_back(const fs::path& path, const State& state, Plan& plan) const {
    plan.commit.push_back({Kind::remove, beside(path, "new")});
    const bool is_original = !state.kept.empty() && state.present == state.kept;
    if (!state.present.empty() && !is_ours(path, state.present) && !is_original) {
      plan.warnings.push_back(fmt::format(
          "`{}` is not what was deployed, so it is left alone{}", path.native(),
          state.kept.empty() ? ""
                             : "; the original is " + in_quotes(beside(path, "kept").native())));
      if (!state.kept.empty())
        plan.after.files[path] = record_.files.at(path);
    } else if (state.kept.empty()) {
      plan.commit.push_back({Kind::remove, path});
      if (!state.present.empty())
        plan.changes.list.emplace_back(Changes::Kind::removed, path);
    } else {
      // A rename between two names of one file leaves both.
      plan.commit.push_back({Kind::rename, beside(path, "kept"), path});
      plan.commit.push_back({Kind::remove, beside(path, "kept")});
      plan.changes.list.emplace_back(Changes::Kind::restored, path);
    }
  }

  void plan_folders(Plan& plan) const {
    std::set<fs::path> needed;
    for (const auto& [path, signatures] : plan.after.files)
      for (fs::path above = path.parent_path(); needed.insert(above).second;)
        above = above.parent_path();
    const std::vector<std::string> signatures =
        files_->each(Kind::look, {needed.begin(), needed.end()});
    std::set<fs::path> left = record_.folders;
    auto signature = signatures.begin();
    for (const fs::path& folder : needed)
      if (const bool is_absent = (signature++)->empty(); left.erase(folder) > 0 || is_absent)
        plan.after.folders.insert(folder);
    add_folder_removals(left, plan.commit);
  }

  void carry_out(Plan& plan) {
    Record intent = record_;
    for (const auto& [path, signatures] : plan.after.files)
      intent.files[path].insert(signatures.begin(), signatures.end());
    intent.folders.insert(plan.after.folders.begin(), plan.after.folders.end());
    files_->perform(steps_to_store(intent));
    try {
      files_->write(plan.staged, TargetFiles::Durability::on_disk);
    } catch (const FileStepFailed&) {
      std::vector<FileStep> undoing = steps_to_store(record_);
      for (const FileEntry& entry : plan.staged)
        undoing.push_back({Kind::remove, entry.path});
      std::erase_if(intent.folders,
                    [&](const auto& path) { return record_.folders.contains(path); });
      add_folder_removals(intent.folders, undoing);
      files_->perform(undoing);
      throw;
    }
    for (FileStep& step : steps_to_store(plan.after))
      plan.commit.push_back(std::move(step));
    files_->perform(plan.commit);
    record_ = plan.after;
  }

  std::vector<FileStep> steps_to_store(const Record& record) const {
    if (record == Record())
      return {
          {Kind::remove, record_file()}, {Kind::remove, script()}, {Kind::remove_empty, folder_}};
    const fs::path unfinished = beside(record_file(), "new");
    return {{Kind::create, unfinished, record.bytes()},
            {Kind::flush, unfinished},
            {Kind::rename, unfinished, record_file()},
            {Kind::create, script(), record.shell_lines()}};
  }

  Error explained(const FileStepFailed& failure) const {
    if (failure.code != EROFS && failure.code != EACCES && failure.code != EPERM)
      return failure;
    const Target& target = *environment_.target;
    return Error(fmt::format("cannot change `{}` on `{}`", failure.path.parent_path().native(),
                             target.name()))
        .because(failure.cause())
        .hint(target.name().starts_with("adb")
                  ? "run `adb root` and `adb remount` first, or leave out `--system`"
              : failure.code == EROFS ? "mount it for writing, or leave out `--system`"
                                      : "log in as a user who may, or leave out `--system`");
  }
};

} // namespace

std::unique_ptr<Deployment>
system_deployment(const Manifest& manifest, const Environment& environment, Deployment::Mode mode) {
  return std::make_unique<SystemDeployment>(manifest, environment, mode);
}

} // namespace clforge::deploy
