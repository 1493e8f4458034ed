clforge_library(deploy
  SOURCES
    contents.cpp
    deployment.cpp
    needed_libraries.cpp
    payload.cpp
    program.cpp
    project_targets.cpp
    pulled_files.cpp
    record.cpp
    scratch_deployment.cpp
    system_deployment.cpp
  PUBLIC clforge_workflow
  PRIVATE clforge_program_core)
