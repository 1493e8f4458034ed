clforge_library(project
  SOURCES manifest.cpp
  PUBLIC clforge_target)
