clforge_library(suppressions SOURCES suppressions.cpp PUBLIC clforge_test_formats)

clforge_library(sanitize
  SOURCES
    capture.cpp
    captured_test.cpp
    collector.cpp
    debugger.cpp
    report.cpp
    subject.cpp
  PUBLIC clforge_project clforge_suppressions clforge_testing
  PRIVATE clforge_program_core)

# Copies, not links: they find the command from their own place.
foreach(name clforge.gdb clforge_gdb.py)
  configure_file(gdb/${name} ${PROJECT_BINARY_DIR}/${CLFORGE_DATA_DIR}/${name} COPYONLY)
  install(FILES gdb/${name} DESTINATION ${CLFORGE_DATA_DIR})
endforeach()
