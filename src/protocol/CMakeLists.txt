# What the command and the agent say to each other. The agent links it, so it may use only
# header-only libraries.
clforge_library(protocol
  SOURCES channel.cpp device_profile.cpp messages.cpp
  PUBLIC clforge_base nlohmann_json::nlohmann_json)
