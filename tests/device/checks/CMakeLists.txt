add_executable(checks_launcher launcher.cpp)
target_link_libraries(checks_launcher PRIVATE OpenCL::OpenCL clforge_opencl_headers)
set_target_properties(checks_launcher PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

clforge_test(checks SOURCES faults_test.cpp oclgrind_test.cpp NEEDS checks_launcher clforge-device)
