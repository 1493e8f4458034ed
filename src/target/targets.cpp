#include "target/targets.hpp"

#include "support/installation.hpp"
#include "target/cross_build.hpp"
#include "target/cross_toolchain.hpp"

namespace clforge {
namespace {

Toolchain toolchain_on(const Environment& environment, const Machine& machine) {
  if (!environment.toolchain.triple.empty() || is_like_this_machine(machine))
    return environment.toolchain;
  Toolchain toolchain = toolchain_for(machine);
  toolchain.is_automatic = true;
  return toolchain;
}

fs::path agent_for(const Toolchain& toolchain) {
  return toolchain.triple.empty() ? installed_program("clforge-agent")
                                  : cross_build(toolchain).agent;
}

} // namespace

Environment Targets::reach(Environment environment, const TargetAddress& address,
                           const std::stop_token& stop) {
  const bool is_local = address.kind == TargetAddress::Kind::local;
  const auto choose_agent = [environment, is_local](const Machine& machine) {
    return is_local
               ? AgentFile{installed_program("clforge-agent")}
               : AgentFile{agent_for(toolchain_on(environment, machine)), environment.emulator};
  };
  std::unique_lock lock(mutex_);
  auto& entry = targets_[address.name];
  if (!entry.valid())
    entry = std::async(std::launch::deferred,
                       [=] { return std::make_shared<Target>(address, choose_agent, stop); });
  const auto connected = entry;
  lock.unlock();

  environment.target = connected.get();
  environment.toolchain = toolchain_on(environment, environment.target->machine());
  environment.agent = environment.target->keep(is_local && environment.emulator.empty()
                                                   ? installed_program("clforge-agent")
                                                   : agent_for(environment.toolchain));
  return environment;
}

RunResult run_in(const Environment& environment, Command command, const RunOptions& options) {
  command.words.insert(command.words.begin(), environment.emulator.begin(),
                       environment.emulator.end());
  command.variables.insert(environment.variables.begin(), environment.variables.end());
  return environment.target ? environment.target->run(command, options) : run(command, options);
}

} // namespace clforge
