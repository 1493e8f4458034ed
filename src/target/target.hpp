#pragma once

#include "target/connection.hpp"
#include "target/target_files.hpp"

#include <set>

namespace clforge {

// A machine on which programs run, reached through the user's ssh, adb or srun. Thread-safe.
//
// When the connection is lost, what was running throws `ConnectionLost`. The next call connects
// again and puts back the run's files, until the attempts are used up.
class Target {
public:
  using ChooseAgent = std::function<AgentFile(const Machine&)>;

  // Connects, and sends the agent if the target lacks it. `stop` ends a wait in Slurm's queue.
  Target(TargetAddress address, const ChooseAgent& choose_agent, const std::stop_token& stop);

  const std::string& name() const { return address_.name; }
  // False for `local`, which has this machine's files, so that nothing need be sent.
  bool is_remote() const { return address_.kind != TargetAddress::Kind::local; }
  const Machine& machine() const { return machine_; }
  // How many processors a run may use there.
  unsigned cores() const;
  // A variable of the environment that programs inherit there; empty if it is not set.
  std::string variable(const std::string& name) const;
  // clforge's own folder there, which only the user can enter.
  const fs::path& home() const { return hello_.home; }
  // Connects again if need be.
  bool is_reachable();

  // Paths in a command are the target's.
  std::unique_ptr<Child> start(const Command& command, const SpawnOptions& options);
  RunResult run(const Command& command, const RunOptions& options = {});

  // Calls `use` with the conversation that all threads share.
  template <class Use>
  auto with_files(const Use& use) {
    const std::lock_guard lock(mutex_);
    connection();
    return use(*files_);
  }
  // A conversation of the caller's own.
  std::unique_ptr<TargetFiles> open_files();

  // These put things there, once a run, and give the path that they have there.

  // A file or folder of this machine, until the run ends. What is sent keeps its place relative to
  // the rest. A folder goes without its hidden files and its build folders.
  fs::path send(const fs::path& path);
  // A new folder with these entries, until the run ends.
  fs::path make_folder(std::vector<FileEntry> entries);
  // A file that stays for later runs.
  fs::path keep(const fs::path& file);

private:
  std::shared_ptr<Connection> connection();
  void connect(const ChooseAgent& choose_agent, const std::stop_token& stop);
  std::optional<std::string> connect_again();
  std::unique_ptr<TargetFiles> files_over(const std::shared_ptr<Connection>& link) const;
  void provide(std::vector<FileEntry> entries);
  void put_kept(const FileEntry& entry);

  TargetAddress address_;
  std::string run_;
  Machine machine_;
  AgentFile agent_;
  Connection::Hello hello_;
  std::recursive_mutex mutex_; // Guards all below.
  std::shared_ptr<Connection> connection_;
  std::unique_ptr<TargetFiles> files_;
  unsigned losses_ = 0;
  std::optional<std::string> given_up_; // Why.
  std::vector<FileEntry> provided_;
  std::set<fs::path> sent_;
  std::map<fs::path, FileEntry> kept_;
  unsigned folders_made_ = 0;
};

} // namespace clforge
