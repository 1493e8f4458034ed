# The namespace is `runner`, because `testing` is GoogleTest's.

# What reads tests and judges their results. It needs no driver and no compiler.
clforge_library(test_formats
  SOURCES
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
    host/depfile.cpp
    kernel/binding.cpp
    kernel/comparison.cpp
    result.cpp
  PUBLIC clforge_opencl_headers clforge_protocol clforge_selector clforge_support
  PRIVATE clforge_program_core)

clforge_library(testing
  SOURCES
    discovery.cpp
    host/builder.cpp
    host/runner.cpp
    kernel/build_request.cpp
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
    schedule.cpp
    selection.cpp
    test_group.cpp
  PUBLIC clforge_target clforge_test_formats
  PRIVATE clforge_compiler clforge_program_core pugixml::pugixml)
clforge_data(report/page report)
