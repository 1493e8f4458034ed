clforge_test(suites
  SOURCES
    cts_test.cpp
    environments_test.cpp
    project.cpp
    suites_test.cpp
  LIBRARIES clforge_suites)
