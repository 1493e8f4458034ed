clforge_library(sanitize
  SOURCES
    collector.cpp
    report.cpp
    subject.cpp
    suppressions.cpp
  PUBLIC clforge_project clforge_testing
  PRIVATE clforge_program_core)
