#include "agent/file_server.hpp"
#include "agent/session.hpp"
#include "agent/standard_channel.hpp"
#include "agent/station.hpp"

#include <unistd.h>

#include <cstdio>

// The only process that loads a driver for the command. It serves until its input closes. On a
// target it has two more roles, which its first argument names.
int main(int argc, char** argv) {
  if (::isatty(STDIN_FILENO)) {
    std::fputs("clforge-agent is started by clforge, and talks only to it.\n", stderr);
    return 2;
  }
  try {
    const std::vector<std::string> words(argv, argv + argc);
    if (argc == 4 && words[1] == "station")
      return clforge::agent::run_station(words[0], words[2], words[3]);
    if (argc == 2 && words[1] == "files")
      clforge::agent::serve_files();
    clforge::agent::StandardChannel channel;
    clforge::agent::Session session;
    while (true)
      session.serve(channel);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "clforge-agent: %s\n", error.what());
    ::_exit(2);
  }
}
