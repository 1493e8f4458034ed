# Objects, not an archive: each target enters itself in a list, and nothing else refers to it.
add_library(fuzz_targets OBJECT
  build_options.cpp
  frames.cpp
  includes.cpp
  kernel_test.cpp
  libfuzzer.cpp
  npy.cpp
  records.cpp
  rules.cpp
  simulation.cpp
  target.cpp
  tool_output.cpp)
target_link_libraries(fuzz_targets PUBLIC
  clforge_program_core clforge_suite_formats clforge_suppressions)
set_property(SOURCE target.cpp PROPERTY COMPILE_DEFINITIONS
             CLFORGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(CLFORGE_BUILD_FUZZER)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endif()

if(CLFORGE_BUILD_TESTS)
  clforge_test(fuzz SOURCES mutation_test.cpp LIBRARIES fuzz_targets)
endif()
