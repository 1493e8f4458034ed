clforge_library(support
  SOURCES
    cache_usage.cpp
    child.cpp
    file_lock.cpp
    file_stamp.cpp
    folder_walk.cpp
    installation.cpp
    interrupt.cpp
    json.cpp
    parallel.cpp
    process.cpp
    run.cpp
    suggestion.cpp
    terminal.cpp
    toml_table.cpp
  PUBLIC clforge_base fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_VERSION="${PROJECT_VERSION}" CLFORGE_LIBEXEC_DIR="${CLFORGE_LIBEXEC_DIR}"
             CLFORGE_DATA_DIR="${CLFORGE_DATA_DIR}" CLFORGE_DRIVER_DIR="${CLFORGE_DRIVER_DIR}")

# Findings stand apart because the built-in device, a shared library, reports them too.
clforge_library(finding
  SOURCES finding.cpp finding_json.cpp
  PUBLIC clforge_base nlohmann_json::nlohmann_json)
set_target_properties(clforge_finding PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(clforge_support PUBLIC clforge_finding)
