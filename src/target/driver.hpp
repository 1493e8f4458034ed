#pragma once

#include "device/check_selection.hpp"
#include "target/agent.hpp"
#include "target/registry.hpp"
#include "target/target_files.hpp"

#include <memory>

namespace clforge {

// One driver of an environment, shut off from all others, with the agents that have it loaded.
class Driver {
public:
  // Loads it in a first agent, and throws if that fails. Without a registration it is whatever the
  // environment's library offers by itself.
  Driver(const Environment& environment, const std::optional<Registration>& registration,
         Seconds start_limit);

  const std::string& name() const { return name_; }
  bool is_builtin() const { return is_builtin_; }
  // Those that the environment's variables ask of the built-in device. None for any other driver.
  device::Checks checks() const;
  // Whether those variables also say where findings go, so that tests need not collect them.
  bool is_watched() const;
  const std::string& library() const { return request_.driver; }
  // The OpenCL library through which it was loaded.
  const std::string& loader_file() const { return opened_.library_file; }
  const std::vector<protocol::OpenedDevice>& devices() const { return opened_.devices; }
  // With these a program sees this driver alone, through the environment's library.
  const Variables& variables() const { return variables_; }

  // An agent for the caller alone: an idle one, or a new one. Thread-safe, as is `put_back`.
  std::unique_ptr<Agent> take_agent();
  // Keeps it for the next caller if it is still fit for use.
  void put_back(std::unique_ptr<Agent> agent);

private:
  fs::path make_folder(const std::vector<FileEntry>& entries);
  std::pair<std::unique_ptr<Agent>, protocol::Opened> start_agent() const;

  std::string name_;
  bool is_builtin_;
  std::shared_ptr<Target> target_;
  std::vector<std::string> agent_words_;
  std::optional<ScratchFolder> folder_; // Unless it is on a target.
  Variables variables_;
  protocol::Open request_;
  protocol::Opened opened_;
  Seconds start_limit_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Agent>> idle_;
};

} // namespace clforge
