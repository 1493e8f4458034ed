#pragma once

#include "sdk/plan.hpp"

namespace clforge::sdk {

// One command of a build. Steps of one name share a log.
struct Step {
  // How the command is told the number of jobs that it may run.
  enum class Jobs { one, last_word, variable };

  std::string name;
  Command command;
  Jobs jobs = Jobs::one;

  Command command_for(unsigned count) const;
};

// What turns the code in `work`/source into the build's prefix. The steps write only to those two
// places and to the store's ccache. Every build has the same layout below `work`, and ccache sees
// paths relative to it, so a new version recompiles only what changed.
std::vector<Step> steps_of(const Store& store, const Plan& plan, const Build& build,
                           const fs::path& work);

} // namespace clforge::sdk
