# What other projects' suites write.
clforge_library(suite_formats SOURCES cts_formats.cpp piglit_output.cpp PUBLIC clforge_test_formats)

clforge_library(suites
  SOURCES
    cts.cpp
    cts_journal.cpp
    deployed.cpp
    headers.cpp
    link.cpp
    outside_program.cpp
    piglit.cpp
    runtime.cpp
    suites.cpp
  PUBLIC clforge_suite_formats clforge_testing
  PRIVATE pugixml::pugixml)
clforge_data(${PROJECT_SOURCE_DIR}/suites suites)
