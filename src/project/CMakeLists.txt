clforge_library(project
  SOURCES
    environments.cpp
    manifest.cpp
    sdk_scope.cpp
  PUBLIC clforge_sdk)
