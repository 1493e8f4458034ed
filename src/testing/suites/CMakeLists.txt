clforge_library(suites
  SOURCES
    cts.cpp
    cts_formats.cpp
    cts_journal.cpp
    deployed.cpp
    headers.cpp
    link.cpp
    outside_program.cpp
    piglit.cpp
    runtime.cpp
    suites.cpp
  PUBLIC clforge_testing
  PRIVATE pugixml::pugixml)
clforge_data(${PROJECT_SOURCE_DIR}/suites suites)
