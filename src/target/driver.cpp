#include "target/driver.hpp"

#include "base/text.hpp"
#include "device/settings.hpp"
#include "support/installation.hpp"

namespace clforge {
namespace {

std::string before_search_path(const std::string& folders, const Variables& variables) {
  const auto own = variables.find("LD_LIBRARY_PATH");
  const std::string rest =
      own == variables.end() ? environment_variable("LD_LIBRARY_PATH") : own->second.value_or("");
  return rest.empty() ? folders : folders + ":" + rest;
}

} // namespace

Driver::Driver(const Environment& environment, const std::optional<Registration>& registration,
               Seconds start_limit)
    : name_(registration ? registration->name : environment.library.filename().string()),
      is_builtin_(registration && registration->is_builtin), variables_(environment.variables),
      start_limit_(start_limit) {
  // Of the ways to choose a driver, only a folder in OCL_ICD_VENDORS means the same to Khronos's
  // loader and to ocl-icd.
  const fs::path vendors = folder_.path() / "vendors";
  fs::create_directory(vendors);
  variables_["OCL_ICD_VENDORS"] = vendors / "";
  variables_["OCL_ICD_FILENAMES"] = std::nullopt;
  // What a killed agent or program leaves there goes with this object.
  variables_.try_emplace("TMPDIR", folder_.path());
  if (registration) {
    request_.driver = registration->library();
    write_file(vendors / "driver.icd", request_.driver + "\n");
  }

  // The built-in device needs no loader, so it uses one only if the environment names it.
  const fs::path library =
      is_builtin_ && environment.library.empty() ? fs::path(request_.driver) : environment.library;
  if (is_builtin_)
    variables_.emplace(device::explain_variable, "1");

  // Under the usual names, so that programs get it whether they were linked to it or not.
  request_.library = library.empty() ? "libOpenCL.so.1" : library.string();
  if (!library.empty()) {
    for (const char* usual : {"libOpenCL.so", "libOpenCL.so.1"})
      fs::create_symlink(library, folder_.path() / usual);
    variables_["LD_LIBRARY_PATH"] = before_search_path(folder_.path(), variables_);
  }

  auto [agent, opened] = start_agent();
  opened_ = std::move(opened);
  if (is_builtin_ &&
      (devices().size() != 1 || devices()[0].profile.platform() != device::platform_name))
    throw Error(in_quotes(library.native()) + " is a driver and no loader, so it loads no other");
  idle_.push_back(std::move(agent));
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
  Command command = {{installed_program("clforge-agent")}, {}, variables_};
  auto journal = checks().in_kernels() && !is_watched() ? std::make_unique<JournalFile>() : nullptr;
  if (journal)
    journal->name_in(command.variables);
  auto agent = std::make_unique<Agent>(command);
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
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    auto agent = std::move(idle_.back());
    idle_.pop_back();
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
