#pragma once

#include "base/files.hpp"

namespace clforge::agent {

// The far end of the command's one connection to a target. It starts programs and relays their
// streams, and loads no driver, so that a crash is never taken for a lost connection. When its
// input closes it ends them, and removes the folder `runs/RUN` of `home`.
int run_station(const fs::path& agent, const fs::path& home, const std::string& run);

} // namespace clforge::agent
