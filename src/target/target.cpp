#include "target/target.hpp"

#include "base/text.hpp"
#include "support/folder_walk.hpp"
#include "support/terminal.hpp"

#include <fmt/core.h>

#include <charconv>
#include <random>

namespace clforge {
namespace {

using namespace std::chrono_literals;

constexpr unsigned max_losses = 10;
constexpr std::array pauses_before_attempts = {0s, 1s, 3s};
constexpr std::uint64_t max_sent_folder_size = std::uint64_t{256} << 20;

std::string random_name() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

} // namespace

Target::Target(TargetAddress address, const ChooseAgent& choose_agent, const std::stop_token& stop)
    : address_(std::move(address)), run_(random_name()) {
  connect(choose_agent, stop);
}

void Target::connect(const ChooseAgent& choose_agent, const std::stop_token& stop) {
  // The target's copy of the agent may be damaged, so after a failure it is sent again.
  for (const bool must_send : {false, true}) {
    auto shell = std::make_unique<TargetShell>(address_, stop);
    if (agent_.file.empty())
      agent_ = choose_agent(machine_ = shell->machine());
    TargetShell::Streams streams = shell->start_station(agent_, run_, must_send);
    const bool sent_agent = streams.sent_agent;
    const auto fresh = std::make_shared<Connection>(name(), std::move(shell), std::move(streams));
    const FileEntry agent = FileEntry::of_file("clforge-agent", agent_.file);
    try {
      if (fresh->hello().agent_signature != agent.signature)
        throw Error("it was changed on the way");
    } catch (const Error& error) {
      if (!sent_agent && !must_send)
        continue;
      throw Error("the agent does not start on " + in_quotes(name()))
          .because(error.cause().empty() ? error.message() : error.cause())
          .hint("choose, with `--env`, an environment whose `toolchain` builds for the target and "
                "has its sysroot");
    }
    if (hello_.home.empty())
      hello_ = fresh->hello();
    files_ = files_over(fresh);
    connection_ = fresh;
    return;
  }
}

std::shared_ptr<Connection> Target::connection() {
  const std::lock_guard lock(mutex_);
  if (connection_ && !connection_->is_lost())
    return connection_;
  if (!given_up_)
    given_up_ = ++losses_ > max_losses ? fmt::format("that has happened {} times", losses_)
                                       : connect_again();
  if (given_up_)
    throw ConnectionLost(
        Error(fmt::format("the connection to `{}` was lost", name())).because(*given_up_));
  return connection_;
}

// Says why, if it fails.
std::optional<std::string> Target::connect_again() {
  print_warning(fmt::format("the connection to `{}` was lost; connecting again", name()));
  std::string cause;
  for (const auto pause : pauses_before_attempts) {
    std::this_thread::sleep_for(pause);
    try {
      connect({}, {});
      files_->write(provided_);
      for (const auto& [source, entry] : kept_)
        put_kept(entry);
      return std::nullopt;
    } catch (const Error& error) {
      connection_.reset();
      cause = error.cause();
    }
  }
  return fmt::format("{} attempts to connect again failed: {}", pauses_before_attempts.size(),
                     cause);
}

bool Target::is_reachable() {
  try {
    return connection() != nullptr;
  } catch (const ConnectionLost&) {
    return false;
  }
}

unsigned Target::cores() const {
  unsigned count = hello_.cores;
  if (const std::string granted = variable("SLURM_CPUS_ON_NODE"); !granted.empty())
    std::from_chars(granted.data(), granted.data() + granted.size(), count);
  return std::max(count, 1U);
}

std::string Target::variable(const std::string& name) const {
  const auto found = hello_.variables.find(name);
  return found == hello_.variables.end() ? "" : found->second;
}

std::unique_ptr<Child> Target::start(const Command& command, const SpawnOptions& options) {
  return connection()->start(command, options);
}

RunResult Target::run(const Command& command, const RunOptions& options) {
  return run_with(std::bind_front(&Target::start, this), command, options);
}

std::unique_ptr<TargetFiles> Target::open_files() {
  return files_over(connection());
}

std::unique_ptr<TargetFiles> Target::files_over(const std::shared_ptr<Connection>& link) const {
  Command agent = {agent_.emulator};
  agent.words.push_back(home() / "kept" / protocol::hash_in(hello_.agent_signature) /
                        "clforge-agent");
  return std::make_unique<TargetFiles>(std::bind_front(&Connection::start, link), agent, name());
}

fs::path Target::send(const fs::path& path) {
  fs::path whole = fs::absolute(path.empty() ? "." : path).lexically_normal();
  if (!is_remote())
    return whole;
  const auto place_of = [&](const fs::path& local) {
    return home() / "runs" / run_ / "files" / local.relative_path();
  };
  const std::lock_guard lock(mutex_);
  if (sent_.contains(whole))
    return place_of(whole);

  std::vector<fs::path> files = {whole};
  std::vector<FileEntry> entries;
  if (is_folder(whole)) {
    files.clear();
    entries.push_back(FileEntry::of_folder(place_of(whole)));
    std::uint64_t size = 0;
    FolderWalk().visit(whole, [&](const fs::path& file) {
      if (!is_file(file) || sent_.contains(file))
        return;
      files.push_back(file);
      size += std::max<std::uint64_t>(fs::file_size(file), 4096);
      if (size > max_sent_folder_size)
        throw Error(fmt::format("cannot send `{}` to `{}`", display_path(whole), name()))
            .because("it holds more than " + size_text(max_sent_folder_size))
            .hint("give the test a folder of its own, and send large data with `clforge deploy`");
    });
  }
  for (const fs::path& file : files)
    entries.push_back(FileEntry::of_file(place_of(file), file));
  provide(std::move(entries));
  sent_.insert(files.begin(), files.end());
  sent_.insert(whole);
  return place_of(whole);
}

fs::path Target::make_folder(std::vector<FileEntry> entries) {
  const std::lock_guard lock(mutex_);
  fs::path folder = home() / "runs" / run_ / std::to_string(folders_made_++);
  for (FileEntry& entry : entries)
    entry.path = folder / entry.path;
  entries.push_back(FileEntry::of_folder(folder));
  provide(std::move(entries));
  return folder;
}

void Target::provide(std::vector<FileEntry> entries) {
  with_files([&](TargetFiles& files) { files.write(entries); });
  std::move(entries.begin(), entries.end(), std::back_inserter(provided_));
}

fs::path Target::keep(const fs::path& file) {
  if (!is_remote())
    return file;
  const std::lock_guard lock(mutex_);
  if (!kept_.contains(file)) {
    FileEntry entry = FileEntry::of_file(file.filename(), file);
    entry.path = home() / "kept" / protocol::hash_in(entry.signature) / entry.path;
    with_files([&](TargetFiles&) { put_kept(entry); });
    kept_.emplace(file, std::move(entry));
  }
  return kept_.at(file).path;
}

// By rename, because other runs may be using it.
void Target::put_kept(const FileEntry& entry) {
  if (files_->each(FileStep::Kind::look, {entry.path}).front() == entry.signature)
    return;
  FileEntry unfinished = entry;
  unfinished.path += "." + run_;
  files_->write({unfinished});
  files_->perform({{FileStep::Kind::rename, unfinished.path, entry.path}});
}

} // namespace clforge
