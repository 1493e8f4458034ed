# fmt without its shared library, for the command and the built-in device.
clforge_library(fmt SOURCES fmt_code.cpp PUBLIC fmt::fmt)
target_link_options(clforge_fmt INTERFACE LINKER:--as-needed)
set_target_properties(clforge_fmt PROPERTIES POSITION_INDEPENDENT_CODE ON)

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
    toml_code.cpp
    toml_table.cpp
  PUBLIC clforge_base clforge_fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
set_property(SOURCE installation.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_VERSION="${PROJECT_VERSION}" CLFORGE_LIBEXEC_DIR="${CLFORGE_LIBEXEC_DIR}"
             CLFORGE_DATA_DIR="${CLFORGE_DATA_DIR}" CLFORGE_DRIVER_DIR="${CLFORGE_DRIVER_DIR}")

# Findings stand apart because the built-in device, a shared library, reports them too.
clforge_library(finding
  SOURCES finding.cpp finding_json.cpp
  PUBLIC clforge_base nlohmann_json::nlohmann_json)
set_target_properties(clforge_finding PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(clforge_support PUBLIC clforge_finding)
