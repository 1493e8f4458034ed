# Its namespace is `runner`, because `testing` is GoogleTest's.
clforge_library(testing
  SOURCES
    discovery.cpp
    expected_failures.cpp
    format/argument.cpp
    format/build_expectation.cpp
    format/element_type.cpp
    format/expected_findings.cpp
    format/host_test.cpp
    format/image.cpp
    format/kernel_test.cpp
    format/npy.cpp
    format/requirements.cpp
    format/sections.cpp
    format/simulation.cpp
    format/simulation_argument.cpp
    format/values.cpp
    format/words.cpp
    host/builder.cpp
    host/runner.cpp
    kernel/binding.cpp
    kernel/build_request.cpp
    kernel/comparison.cpp
    kernel/compile_test.cpp
    kernel/precompiled.cpp
    kernel/recording.cpp
    kernel/runner.cpp
    last_failures.cpp
    report/changes.cpp
    report/changes_report.cpp
    report/html_report.cpp
    report/json_report.cpp
    report/junit_report.cpp
    report/report_file.cpp
    report/text_report.cpp
    result.cpp
    schedule.cpp
    selection.cpp
    test_group.cpp
  PUBLIC clforge_target
  PRIVATE clforge_compiler clforge_program_core pugixml::pugixml)
clforge_data(report/page report)
