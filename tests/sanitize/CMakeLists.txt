# An ordinary application, linked to the system's loader.
add_executable(sanitize_application application.c)
target_link_libraries(sanitize_application PRIVATE clforge_opencl_headers OpenCL::OpenCL)
target_compile_options(sanitize_application PRIVATE -g)
set_target_properties(sanitize_application PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

clforge_test(sanitize
  SOURCES
    capture_test.cpp
    debug_test.cpp
    expectations_test.cpp
    programs_test.cpp
    simulation_test.cpp
    sources_test.cpp
  LIBRARIES clforge_testing
  NEEDS sanitize_application)
