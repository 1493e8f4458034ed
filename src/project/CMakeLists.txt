clforge_library(project
  SOURCES
    environment_table.cpp
    environments.cpp
    manifest.cpp
    sdk_scope.cpp
  PUBLIC clforge_sdk)

# Making, building and running a project.
clforge_library(workflow
  SOURCES
    adoption.cpp
    build.cpp
    cmake_model.cpp
    kernels.cpp
    ninja.cpp
    run_variables.cpp
    templates.cpp
  PUBLIC clforge_project clforge_compiler)
set_property(SOURCE build.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_PACKAGE_DIR="${CLFORGE_PACKAGE_DIR}")
add_dependencies(clforge_workflow clforge_program)
clforge_data(${PROJECT_SOURCE_DIR}/examples/project templates)

clforge_library(ide
  SOURCES
    ide/clangd.cpp
    ide/eclipse.cpp
    ide/generated_files.cpp
    ide/json_merge.cpp
    ide/json_outline.cpp
    ide/launches.cpp
    ide/vscode.cpp
    ide/xml_merge.cpp
  PUBLIC clforge_workflow
  PRIVATE pugixml::pugixml)
