find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Test code runs once, and optimising it would double the time that it takes to build.
add_compile_options(-O0)

add_subdirectory(drivers)
add_subdirectory(harness)

# clforge_test(NAME SOURCES ... [LIBRARIES ...] [NEEDS targets...])
# The test program `NAME_test`. Each of its cases is a CTest test named `NAME.Suite.Case`.
function(clforge_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;NEEDS")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE clforge_harness ${arg_LIBRARIES})
  add_dependencies(${name}_test clforge faulty_driver ${arg_NEEDS})
  # One folder below the build's root, like the command, so that both find the same parts.
  set_target_properties(${name}_test PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

add_subdirectory(architecture)
add_subdirectory(base)
add_subdirectory(cli)
add_subdirectory(program)
add_subdirectory(protocol)
add_subdirectory(support)
add_subdirectory(target)
add_subdirectory(doctor)
add_subdirectory(testing)
add_subdirectory(sdk)
add_subdirectory(project)
add_subdirectory(device)
add_subdirectory(suites)
add_subdirectory(sanitize)
add_subdirectory(compiler)
add_subdirectory(targets)
add_subdirectory(deploy)
add_subdirectory(fuzz)
add_subdirectory(limits)
add_subdirectory(docs)
