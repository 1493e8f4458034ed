add_executable(load_and_check load_and_check.cpp)
target_link_libraries(load_and_check PRIVATE clforge::program clforge_opencl_headers)
set_target_properties(load_and_check PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

add_library(kill_in_write MODULE kill_in_write.cpp)
set_target_properties(kill_in_write PROPERTIES PREFIX "" COMPILE_OPTIONS "" LINK_OPTIONS ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

clforge_test(program
  SOURCES
    bundle_test.cpp
    cache_test.cpp
    consumer_test.cpp
    flags_test.cpp
    includes_test.cpp
    load_test.cpp
  LIBRARIES clforge::program clforge_program_core
  NEEDS kill_in_write load_and_check)

# These need downloads and minutes, so scripts/test-library runs them and CTest does not.
add_executable(program_long_test long_test.cpp)
target_link_libraries(program_long_test PRIVATE clforge_harness clforge::program clforge_program_core)
set_target_properties(program_long_test PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

# The consumer's own project builds these against an installed copy. This target only gives the
# linter their compile commands.
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL consumer/main.c consumer/main.cpp)
target_link_libraries(consumer_sources PRIVATE clforge::program)
