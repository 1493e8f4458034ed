clforge_library(deploy
  SOURCES
    project_targets.cpp
  PUBLIC clforge_project)
