clforge_library(support
  SOURCES
    cache_usage.cpp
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
             CLFORGE_DATA_DIR="${CLFORGE_DATA_DIR}")
