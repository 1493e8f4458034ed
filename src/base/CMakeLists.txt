# What libclforge, the agent and the command all need. It may use only header-only libraries that
# libclforge's users are asked to have: xxHash.
clforge_library(base
  SOURCES error.cpp files.cpp hash.cpp pattern.cpp temp_folder.cpp text.cpp user_folders.cpp
  PUBLIC Threads::Threads)
target_include_directories(clforge_base SYSTEM PRIVATE ${CLFORGE_XXHASH_INCLUDE_DIR})
set_target_properties(clforge_base PROPERTIES POSITION_INDEPENDENT_CODE ON)
