clforge_test(testing
  SOURCES
    comparison_test.cpp
    corpus_test.cpp
    format_test.cpp
    host_tests_test.cpp
    kernel_tests_test.cpp
    reports_test.cpp
    saved_runs_test.cpp
    survival_test.cpp
  LIBRARIES clforge_testing pugixml::pugixml)
