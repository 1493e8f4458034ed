#include "agent/session.hpp"
#include "agent/standard_channel.hpp"

#include <unistd.h>

#include <cstdio>

// The only process that loads a driver for the command. It serves until its input closes.
int main() {
  if (::isatty(STDIN_FILENO)) {
    std::fputs("clforge-agent is started by clforge, and talks only to it.\n", stderr);
    return 2;
  }
  try {
    clforge::agent::StandardChannel channel;
    clforge::agent::Session session;
    while (true)
      session.serve(channel);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "clforge-agent: %s\n", error.what());
    ::_exit(2);
  }
}
