#include "target/driver.hpp"

#include "base/text.hpp"
#include "device/settings.hpp"
#include "support/installation.hpp"
#include "target/elf.hpp"
#include "target/target.hpp"

namespace clforge {
namespace {

// The path that the environment's OpenCL library has where it runs; empty for the usual loader.
fs::path running_library(const Environment& environment) {
  if (environment.target_library)
    return *environment.target_library;
  return environment.target && !environment.library.empty()
             ? environment.target->keep(environment.library)
             : environment.library;
}

} // namespace

Driver::Driver(const Environment& environment, const std::optional<Registration>& registration,
               Seconds start_limit)
    : is_builtin_(registration && registration->is_builtin), target_(environment.target),
      agent_words_(environment.emulator), start_limit_(start_limit) {
  if (is_builtin_ && environment.is_remote())
    throw Error("it runs only on this machine, not on " + in_quotes(target_->name()));
  agent_words_.push_back(target_ ? environment.agent : installed_program("clforge-agent"));
  std::vector<FileEntry> entries = {FileEntry::of_folder("vendors")};
  if (registration) {
    request_.driver = registration->library();
    entries.push_back(FileEntry::of_text("vendors/driver.icd", request_.driver + "\n"));
  }

  // The built-in device needs no loader, so it uses one only if the environment names it.
  const fs::path library = is_builtin_ && environment.library.empty()
                               ? fs::path(request_.driver)
                               : running_library(environment);
  name_ = registration ? registration->name : library.filename().string();
  request_.library = library.empty() ? "libOpenCL.so.1" : library.string();
  // Under the usual names, so that programs get it whether they were linked to it or not.
  std::set<std::string> names = {"libOpenCL.so", "libOpenCL.so.1"};
  if (target_ && !environment.library.empty())
    names.insert(linked_name(environment.library));
  for (const std::string& name : library.empty() ? std::set<std::string>() : names)
    entries.push_back(FileEntry::of_link(name, library));
  const fs::path folder = make_folder(entries);

  Environment own = environment;
  if (!library.empty())
    own.prepend_to("LD_LIBRARY_PATH", folder);
  variables_ = std::move(own.variables);
  // Of the ways to choose a driver, only a folder in OCL_ICD_VENDORS means the same to Khronos's
  // loader and to ocl-icd.
  variables_["OCL_ICD_VENDORS"] = folder / "vendors" / "";
  variables_["OCL_ICD_FILENAMES"] = std::nullopt;
  // What a killed agent or program leaves there goes with the folder.
  variables_.try_emplace("TMPDIR", folder);
  if (is_builtin_)
    variables_.emplace(device::explain_variable, "1");

  auto [agent, opened] = start_agent();
  opened_ = std::move(opened);
  if (is_builtin_ &&
      (devices().size() != 1 || devices()[0].profile.platform() != device::platform_name))
    throw Error(in_quotes(library.native()) + " is a driver and no loader, so it loads no other");
  idle_.push_back(std::move(agent));
}

fs::path Driver::make_folder(const std::vector<FileEntry>& entries) {
  if (target_)
    return target_->make_folder(entries);
  const fs::path& folder = folder_.emplace().path();
  for (const FileEntry& entry : entries) {
    if (entry.is_link())
      fs::create_symlink(entry.text, folder / entry.path);
    else if (entry.signature == protocol::folder_signature)
      fs::create_directory(folder / entry.path);
    else
      write_file(folder / entry.path, entry.text);
  }
  return folder;
}

device::Checks Driver::checks() const {
  const auto list = variables_.find(device::checks_variable);
  return device::Checks::parse(is_builtin_ && list != variables_.end() ? list->second.value_or("")
                                                                       : "");
}

bool Driver::is_watched() const {
  return variables_.contains(device::journal_variable);
}

std::pair<std::unique_ptr<Agent>, protocol::Opened> Driver::start_agent() const {
  Command command = {agent_words_, {}, variables_};
  auto journal = checks().in_kernels() && !is_watched() ? std::make_unique<JournalFile>() : nullptr;
  if (journal)
    journal->name_in(command.variables);
  auto agent = std::make_unique<Agent>(command, target_);
  agent->journal = std::move(journal);
  try {
    protocol::Opened opened = agent->open(request_, start_limit_);
    return {std::move(agent), std::move(opened)};
  } catch (const AgentLost& lost) {
    throw AgentLost(std::string(trim(lost.message() + "\n" + agent->take_output())),
                    lost.timed_out);
  } catch (const RequestFailed&) {
    // The agent can only guess why there is no platform; the built-in device says.
    if (const std::string said = is_builtin_ ? agent->take_output() : ""; !said.empty())
      throw Error(std::string(trim(said)));
    throw;
  }
}

std::unique_ptr<Agent> Driver::take_agent() {
  for (const std::lock_guard lock(mutex_); !idle_.empty();) {
    auto agent = std::move(idle_.back());
    idle_.pop_back();
    if (agent->is_usable())
      return agent;
  }
  auto [agent, opened] = start_agent();
  if (opened.devices.size() != opened_.devices.size())
    throw AgentLost("the driver no longer lists the devices that it had at the start", false);
  return std::move(agent);
}

void Driver::put_back(std::unique_ptr<Agent> agent) {
  if (!agent || !agent->is_usable() || agent->is_bloated())
    return;
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(agent));
}

} // namespace clforge
