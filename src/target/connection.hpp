#pragma once

#include "protocol/relay.hpp"
#include "support/child.hpp"
#include "target/shell.hpp"

#include <clforge/error.hpp>

#include <condition_variable>
#include <thread>

namespace clforge {

// A target could no longer be reached. That says nothing about what was running on it.
class ConnectionLost : public Error {
public:
  explicit ConnectionLost(Error error) : Error(std::move(error)) {}
};

// One connection to a target's station, over which any number of programs run. Thread-safe.
class Connection : public std::enable_shared_from_this<Connection> {
public:
  // What the station says first.
  struct Hello {
    std::string agent_signature;
    fs::path home; // clforge's folder there.
    unsigned cores = 1;
    std::map<std::string, std::string> variables;
  };

  Connection(std::string name, std::unique_ptr<TargetShell> shell, TargetShell::Streams streams);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  // These two throw `ConnectionLost`.
  const Hello& hello();
  std::unique_ptr<Child> start(const Command& command, const SpawnOptions& options);

  bool is_lost() const;

private:
  class Program;
  struct State {
    std::optional<std::string> start_failure; // Set, and empty, once it has started.
    std::optional<ExitStatus> status;
    bool has_delivered = false; // It has ended, and all that it wrote has been passed on.
  };

  void post(std::function<void()> action);
  void work();
  std::string relay_until_lost();
  void handle(protocol::Relay::Kind kind, std::uint32_t number, std::string_view body);
  // Waits until `is_done`, with the lock held.
  std::unique_lock<std::mutex> await(const std::function<bool()>& is_done);

  std::string name_;
  std::unique_ptr<TargetShell> shell_; // The thread's alone, as is the next.
  std::optional<protocol::Relay> relay_;
  Pipe wake_;
  mutable std::mutex mutex_; // Guards all below.
  std::condition_variable changed_;
  std::vector<std::function<void()>> posted_;
  std::optional<Hello> hello_;
  std::map<std::uint32_t, State> programs_;
  std::uint32_t next_number_ = 1;
  std::optional<Error> loss_;
  bool is_closing_ = false;
  std::thread thread_;
};

} // namespace clforge
