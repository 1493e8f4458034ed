# What the command and the agent say to each other. The agent links it, so it may use only
# header-only libraries.
clforge_library(protocol
  SOURCES channel.cpp device_profile.cpp fields.cpp file_steps.cpp messages.cpp relay.cpp
  PUBLIC clforge_base nlohmann_json::nlohmann_json
  PRIVATE clforge_program_core)
